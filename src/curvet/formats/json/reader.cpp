#include "curvet/formats/json/reader.hpp"

#include "curvet/formats/json/entries.hpp"
#include "curvet/formats/json/ribbons.hpp"
#include "curvet/formats/json/road.hpp"
#include "curvet/formats/json/stream.hpp"
#include "curvet/formats/json/values.hpp"
#include "curvet/scene/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet {
namespace {

using namespace std::string_view_literals;
using json::Node;

constexpr double default_width_in_pixels = 2;

void check_version(const Node& top) {
    if (const auto version = top.find("version"); version && version->number(1, HUGE_VAL) != scene_file_version) {
        version->fail(fmt::format("this curvet reads version {} of the scene file", scene_file_version));
    }
}

void read_canvas(const Node& top, Scene& scene, const std::vector<Road>& roads) {
    const auto side = [&](std::string_view key) {
        const auto node = top.find(key);
        return node ? std::optional{node->number(1e-30, max_magnitude)} : std::nullopt;
    };
    const FitOptions given{.width = side("width"), .height = side("height")};
    const auto view = top.find("view");
    const bool fits = view ? view->value() == "fit" : !given.width || !given.height || !roads.empty();
    if (fits && !roads.empty()) {
        if (given.width || given.height || !scene.shapes.empty()) {
            Scene whole = plan_of({scene, roads});
            fit_canvas(whole, {given.width, given.height, true});
            scene.size = whole.size;
            scene.view = whole.view;
        }
    } else if (fits) {
        fit_canvas(scene, given);
    } else if (given.width && given.height) {
        scene.size = {*given.width, *given.height};
        scene.view = view ? json::read_matrix(*view) : Affine{};
    } else {
        top.at("view").fail("a matrix needs both 'width' and 'height'");
    }
}

Document read_top(std::string_view text, const Origin& origin) {
    json::Definitions definitions{text, origin};
    json::Entries entries{definitions};
    std::vector<Road> roads;
    std::size_t count = 0;
    const nlohmann::json document =
        json::parse_streaming(text, [&](const nlohmann::json& so_far, const nlohmann::json& entry) {
            const Node top{so_far, nullptr, ""};
            const Node paths = top.at("paths");
            check_version(top);
            definitions.look_in(so_far);
            if (const Node node{entry, &paths, count++}; node.find("road")) {
                roads.push_back(json::read_road(node, roads.size()));
            } else {
                entries.add(node);
            }
        });
    const Node top{document, nullptr, ""};
    check_version(top);
    top.allow_keys(std::array{"$schema"sv, "version"sv, "width"sv, "height"sv, "background"sv, "view"sv, "paths"sv,
                              "paints"sv, "filters"sv, "artworks"sv, "images"sv, "ribbons"sv, "camera"sv});
    const Node paths = top.at("paths");
    paths.expect(paths.value().is_array(), "a list of paths");
    definitions.look_in(document);
    definitions.read_the_rest();
    definitions.lettering().report_missing(text);

    Scene scene{.background = read_or(top, "background", json::read_color, transparent),
                .shapes = std::move(entries.art.shapes),
                .groups = std::move(entries.art.groups)};
    paths.blamed_for([&] { check(scene); });
    scene.ribbons = read_or(top, "ribbons", [](const Node& ribbons) { return ribbons.list(json::read_ribbon); });
    scene.camera = read_or(top, "camera", [](const Node& camera) { return std::optional{json::read_camera(camera)}; });
    // A width that follows from the canvas has no part in fitting it.
    for (const std::size_t index : entries.default_widths) {
        scene.shapes[index].stroke.width = 0.0;
    }
    read_canvas(top, scene, roads);
    for (const std::size_t index : entries.default_widths) {
        Shape& shape = scene.shapes[index];
        shape.stroke.width =
            std::min(default_width_in_pixels / (scene.view * shape.transform).mean_scale(), max_magnitude);
    }
    if (!roads.empty() && !top.find("width") && !top.find("height")) {
        scene.size = Vec2{0.0};
    }
    return {std::move(scene), std::move(roads)};
}

} // namespace

Document parse_scene_json(std::string_view text, const Origin& origin) {
    Document document;
    json::with_lines(text, origin, [&] { document = read_top(text, origin); });
    return document;
}

} // namespace curvet
