#include "curvet/formats/json/reader.hpp"

#include "curvet/formats/json/shape.hpp"
#include "curvet/scene/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet {
namespace {

using namespace std::string_view_literals;
using Event = nlohmann::json::parse_event_t;
using json::Node;

constexpr double default_width_in_pixels = 2;
constexpr int max_depth = 32;

void check_version(const Node& version) {
    if (version.number(1, HUGE_VAL) != scene_file_version) {
        version.fail(fmt::format("this curvet reads version {} of the scene file", scene_file_version));
    }
}

/// Takes each path out of the document as soon as it is parsed, since as JSON values they need ten times the memory.
class SceneReader {
public:
    Scene read(std::string_view text) {
        const nlohmann::json document = nlohmann::json::parse(
            text, [this](int depth, Event event, const nlohmann::json& parsed) { return keep(depth, event, parsed); });
        const Node top{document, nullptr, ""};
        top.allow_keys(
            std::array{"$schema"sv, "version"sv, "width"sv, "height"sv, "background"sv, "view"sv, "paths"sv});
        const Node paths = top.at("paths");
        paths.expect(paths.value().is_array(), "a list of paths");

        Scene scene{.shapes = std::move(shapes_)};
        if (const auto background = top.find("background")) {
            scene.background = json::read_color(*background);
        }
        read_canvas(top, scene);
        for (const std::size_t index : default_widths_) {
            Shape& shape = scene.shapes[index];
            shape.stroke.width =
                std::min(default_width_in_pixels / (scene.view * shape.transform).mean_scale(), max_magnitude);
        }
        return scene;
    }

    [[nodiscard]] std::optional<std::size_t> first_filled() const { return first_filled_; }

private:
    bool keep(int depth, Event event, const nlohmann::json& parsed) {
        if (depth > max_depth) {
            throw json::ValueError({}, "the values are nested too deeply");
        }
        const Node top{parsed, nullptr, ""};
        const Node member{parsed, &top, top_key_};
        if (depth == 1 && event == Event::key) {
            top_key_ = parsed.get<std::string>();
            if (top_key_ == "paths" && std::exchange(has_paths_, true)) {
                throw json::ValueError({top_key_}, "this key appears twice");
            }
        } else if (depth == 1 && event == Event::value && top_key_ == "version") {
            check_version(member);
        } else if (depth == 1 && event == Event::object_start && top_key_ == "paths") {
            member.fail("expected a list of paths, but found an object");
        } else if (depth == 2 && top_key_ == "paths" && event != Event::object_start && event != Event::array_start) {
            add(json::read_shape(Node{parsed, &member, shapes_.size()}));
            return false;
        }
        return true;
    }

    void add(json::ShapeEntry entry) {
        if (entry.needs_default_width) {
            default_widths_.push_back(shapes_.size());
        }
        if (entry.has_fill && !first_filled_) {
            first_filled_ = shapes_.size();
        }
        shapes_.push_back(std::move(entry.shape));
    }

    static void read_canvas(const Node& top, Scene& scene) {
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

    std::string top_key_;
    bool has_paths_ = false;
    std::vector<Shape> shapes_;
    std::vector<std::size_t> default_widths_;
    std::optional<std::size_t> first_filled_;
};

} // namespace

Scene parse_scene_json(std::string_view text, const Origin& origin) {
    try {
        SceneReader reader;
        Scene scene = reader.read(text);
        if (const auto filled = reader.first_filled()) {
            origin.unsupported(json::line_of(text, json::Place{"paths", *filled, "fill"}), "filling");
        }
        return scene;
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
