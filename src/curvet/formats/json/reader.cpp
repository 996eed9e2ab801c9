#include "curvet/formats/json/reader.hpp"

#include "curvet/formats/json/entries.hpp"
#include "curvet/formats/json/ribbons.hpp"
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

void read_canvas(const Node& top, Scene& scene) {
    const auto side = [&](std::string_view key) {
        const auto node = top.find(key);
        return node ? std::optional{node->number(1e-30, max_magnitude)} : std::nullopt;
    };
    const FitOptions given{.width = side("width"), .height = side("height")};
    const auto view = top.find("view");
    const bool fits = view ? view->value() == "fit" : !given.width || !given.height;
    if (fits) {
        fit_canvas(scene, given);
    } else if (given.width && given.height) {
        scene.size = {*given.width, *given.height};
        scene.view = view ? json::read_matrix(*view) : Affine{};
    } else {
        top.at("view").fail("a matrix needs both 'width' and 'height'");
    }
}

Scene read_document(std::string_view text, const Origin& origin) {
    json::Definitions definitions{text, origin};
    json::Entries entries{definitions};
    std::size_t count = 0;
    const nlohmann::json document =
        json::parse_streaming(text, [&](const nlohmann::json& so_far, const nlohmann::json& entry) {
            const Node top{so_far, nullptr, ""};
            const Node paths = top.at("paths");
            check_version(top);
            definitions.look_in(so_far);
            entries.add({entry, &paths, count++});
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
    read_canvas(top, scene);
    for (const std::size_t index : entries.default_widths) {
        Shape& shape = scene.shapes[index];
        shape.stroke.width =
            std::min(default_width_in_pixels / (scene.view * shape.transform).mean_scale(), max_magnitude);
    }
    return scene;
}

} // namespace

Scene parse_scene_json(std::string_view text, const Origin& origin) {
    try {
        return read_document(text, origin);
    } catch (const json::ValueError& error) {
        const json::Place& place = error.place();
        origin.fail(place.empty() ? 1 : json::line_of(text, place),
                    fmt::format("{}{}{}", json::describe(place), place.empty() ? "" : ": ", error.what()));
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own number and, for some faults, the position.
        std::string_view message = error.what();
        take_until(message, message.find("parse error at") == std::string_view::npos ? ']' : ':');
        origin.fail(json::line_of(text, std::nullopt), fmt::format("not valid JSON: {}", trim(message).substr(0, 200)));
    }
}

} // namespace curvet
