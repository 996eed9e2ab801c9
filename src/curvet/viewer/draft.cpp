#include "curvet/viewer/draft.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/viewer/json_text.hpp"
#include "curvet/viewer/road_edits.hpp"

#include <algorithm>
#include <atomic>

namespace curvet::viewer {
namespace {

using Pointer = Json::json_pointer;

std::size_t next_revision() {
    static std::atomic<std::size_t> count = 0;
    return ++count;
}

/// The curves of an entry that is neither text nor a group.
std::vector<Curve> curves_of(const Json& top, const Pointer& entry) {
    std::vector<Curve> curves;
    const auto add = [&](const Pointer& spline) {
        curves.push_back({.entry = entry, .spline = spline, .path = path_of(top[spline]), .subpath = curves.size()});
    };
    if (top[entry].contains("points")) {
        add(entry);
    }
    for (std::size_t i = 0; top[entry].contains("subpaths") && i < top[entry / "subpaths"].size(); ++i) {
        add(entry / "subpaths" / i);
    }
    return curves;
}

class CurveFinder {
public:
    CurveFinder(const Json& top, const Scene& scene) : top_(&top), scene_(&scene) { visit(Pointer{}, {}); }

    std::vector<Curve> found;

private:
    void visit(const Pointer& place, Affine transform) {
        const Json& entry = (*top_)[place];
        if (entry.contains("transform")) {
            transform = transform * Affine::matrix(entry["transform"].get<std::array<double, 6>>());
        }
        for (std::size_t i = 0; entry.contains("paths") && i < entry["paths"].size(); ++i) {
            visit(place / "paths" / i, transform);
        }
        std::vector<Curve> curves = curves_of(*top_, place);
        const auto shape = curves.empty() || entry.contains("road") ? std::nullopt : std::optional{shape_of(curves)};
        for (Curve& curve : curves) {
            curve.shape = shape;
            curve.road = shape ? 0 : next_road_++;
            curve.transform = transform;
            found.push_back(std::move(curve));
        }
    }

    /// Text makes any number of shapes, so a path's own is found as the next one with its curves.
    std::size_t shape_of(const std::vector<Curve>& curves) {
        while (!std::ranges::equal(scene_->shapes.at(next_shape_).subpaths, curves, {}, {}, &Curve::path)) {
            ++next_shape_;
        }
        return next_shape_++;
    }

    const Json* top_;
    const Scene* scene_;
    std::size_t next_shape_ = 0;
    std::size_t next_road_ = 0;
};

/// Waypoints are converted to Béziers like all else, but should be edited as the waypoints that they were.
void restore_waypoints(Json& top, std::span<const Road> roads) {
    for (Json& entry : top["paths"]) {
        if (!entry.contains("road")) {
            continue;
        }
        Json waypoints = entry;
        set_type(waypoints, "catmull-rom");
        if (roads.front().spline == "catmull-rom" && path_of(waypoints) == path_of(entry)) {
            entry = std::move(waypoints);
            pin_to_knots(entry, roads.front());
        }
        roads = roads.subspan(1);
    }
}

} // namespace

Draft::Draft(std::string text, Origin origin)
    : text_(std::move(text)), origin_(std::move(origin)), revision_(next_revision()) {
    show(parse_document(text_, origin_));
    origin_.name += extension_of(origin_.name) == ".json" ? "" : " as .json";
    origin_.options.on_warning = nullptr; // Reading the edits would repeat them.
}

void Draft::show(Document document) {
    std::vector<Road> roads = document.roads;
    std::vector<Ribbon> ribbons = document.scene.ribbons;
    const std::size_t shapes = document.scene.shapes.size();
    const bool has_canvas = document.scene.size != Vec2{0.0};
    scene_ = std::make_shared<Scene>(plan_of(std::move(document)));
    roads_ = std::move(roads);
    own_ribbons_ = std::move(ribbons);
    own_shapes_ = shapes;
    is_map_ = !has_canvas;
    changed_shapes_.clear();
    has_curves_ = false;
}

Document Draft::document() const {
    const auto own = std::span{scene_->shapes}.first(own_shapes_);
    return {{.size = is_map_ ? Vec2{0.0} : scene_->size,
             .background = scene_->background,
             .view = is_map_ ? Affine{} : scene_->view,
             .shapes = {own.begin(), own.end()},
             .groups = scene_->groups,
             .ribbons = own_ribbons_,
             .camera = scene_->camera},
            roads_};
}

Json& Draft::json() {
    if (json_.is_null()) {
        Json value = Json::parse(text_, nullptr, false);
        // GeoJSON has a type.
        if (!value.is_object() || value.contains("type")) {
            Document whole = document();
            for (Road& road : whole.roads) {
                road.spline.clear(); // Or else plain waypoints would stop being a road.
            }
            text_ = format_document_json(whole);
            value = Json::parse(text_);
            restore_waypoints(value, roads_);
            converted_ = true;
        }
        json_ = std::move(value);
    }
    return json_;
}

bool Draft::is_scene_file() {
    static_cast<void>(json());
    return !converted_;
}

const std::vector<Curve>& Draft::curves() {
    if (!has_curves_) {
        curves_ = CurveFinder{json(), *scene_}.found;
        has_curves_ = true;
    }
    return curves_;
}

void Draft::follow(std::size_t curve, const Json& before) {
    const Json& now = entry(curve);
    const std::optional<std::size_t> own_shape = curves()[curve].shape;
    if (own_shape && now.value("stroke", Json{}) == before.value("stroke", Json{})) {
        const std::size_t index = *own_shape;
        Curve& changed = curves_[curve];
        Shape shape = scene_->shapes[index];
        shape.subpaths[changed.subpath] = path_of(json_[changed.spline]);
        check(shape);
        changed.path = shape.subpaths[changed.subpath];
        scene_->shapes[index] = std::move(shape);
        if (std::ranges::find(changed_shapes_, index) == changed_shapes_.end()) {
            changed_shapes_.push_back(index);
        }
    } else {
        show(parse_document(json_.dump(), origin_));
    }
    revision_ = next_revision();
}

void Draft::edit_entry(std::size_t curve, const Change& change) {
    Json& edited = json()[curves()[curve].entry];
    Json before = edited;
    try {
        change(edited);
        if (edited == before) {
            return;
        }
        follow(curve, before);
    } catch (...) {
        edited = std::move(before);
        throw;
    }
    if (!step_is_open_ || done_.back().curve != curve) {
        saved_steps_ = saved_steps_ > done_.size() ? std::nullopt : saved_steps_;
        done_.push_back({curve, std::move(before)});
        undone_.clear();
        step_is_open_ = true;
    }
}

void Draft::edit_spline(std::size_t curve, const Change& change) {
    edit_entry(curve, [&](Json& entry) {
        const Curve& edited = curves()[curve];
        change(json_[edited.spline]);
        if (entry.contains("road") && path_of(entry) != edited.path) {
            entry["road"].erase("stations"); // They were measured along the old curve.
        }
    });
}

void Draft::end_step() {
    if (std::exchange(step_is_open_, false) && done_.back().entry == entry(done_.back().curve)) {
        done_.pop_back();
    }
}

std::optional<std::size_t> Draft::take_step(std::vector<Step>& from, std::vector<Step>& to) {
    end_step();
    if (from.empty()) {
        return {};
    }
    Step& step = from.back();
    Json& edited = json()[curves()[step.curve].entry];
    edited.swap(step.entry);
    try {
        follow(step.curve, step.entry);
    } catch (...) {
        edited.swap(step.entry); // A font that the scene uses may have gone.
        throw;
    }
    to.push_back(std::move(step));
    from.pop_back();
    return to.back().curve;
}

std::string Draft::text() {
    const Json& value = json();
    return rewrite(text_, value);
}

std::string Draft::save(const std::filesystem::path& file) {
    end_step();
    std::string written = text();
    write_file(file, written);
    saved_steps_ = done_.size();
    converted_ = false;
    return written;
}

} // namespace curvet::viewer
