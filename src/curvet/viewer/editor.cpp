#include "curvet/viewer/editor.hpp"

#include "curvet/curves/nearest.hpp"
#include "curvet/viewer/road_edits.hpp"

#include <algorithm>

namespace curvet::viewer {
namespace {

/// The segment in pixels. In perspective it is only close to that, which will do for a click.
std::optional<Cubic2> projected(const Cubic3& segment, const Curve& curve, const View& view) {
    Cubic2 result;
    for (std::size_t i = 0; i < result.points.size(); ++i) {
        const std::optional<Vec2> pixel = view.project(curve.to_scene(segment.points[i]));
        if (!pixel) {
            return {};
        }
        result.points[i] = *pixel;
    }
    return result;
}

} // namespace

std::optional<Handle> Editor::handle() const {
    return curve_ && handle_ && has_handle(draft_->spline(*curve_), *handle_) ? handle_ : std::nullopt;
}

std::size_t Editor::piece() const {
    return curve_ ? std::min(piece_, piece_count(draft_->spline(*curve_), draft_->curves()[*curve_].path) - 1) : 0;
}

void Editor::select(std::optional<std::size_t> curve, std::optional<Handle> handle) {
    curve_ = curve && *curve < draft_->curves().size() ? curve : std::nullopt;
    handle_ = handle;
    handle_ = this->handle();
    joint_ = curve_ && handle_ ? joint_at(draft_->spline(*curve_), *handle_) : std::nullopt;
}

void Editor::reselect(std::optional<std::size_t> curve) {
    if (curve) {
        select(curve, curve == curve_ ? handle_ : std::nullopt);
    }
}

std::optional<Handle> Editor::handle_near(std::size_t curve, Vec2 pixel) const {
    const Curve& placed = draft_->curves()[curve];
    std::optional<Handle> found;
    double least = reach;
    const Json& spline = draft_->spline(curve);
    const std::optional<Handle> held = curve == curve_ ? handle() : std::nullopt;
    const std::optional<Vec3> selected = held ? std::optional{position_of(spline, *held)} : std::nullopt;
    for (const PlacedHandle& each : handles_of(spline)) {
        const std::optional<Vec2> at = view_->project(placed.to_scene(each.position));
        // Of a point and a handle that lies on it, the point is taken first and then the handle, to be drawn out.
        const bool preferred = each.anchor.has_value() == (each.position == selected);
        if (const double distance = at ? glm::distance(*at, pixel) - (preferred ? 1e-3 : 0) : least; distance < least) {
            least = distance;
            found = each.handle;
        }
    }
    return found;
}

std::optional<Handle> Editor::handle_near(Vec2 pixel) const {
    return curve_ ? handle_near(*curve_, pixel) : std::nullopt;
}

std::optional<Editor::Hit> Editor::curve_near(Vec2 pixel) const {
    const std::vector<Curve>& curves = draft_->curves();
    std::optional<Hit> found;
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < curves.size(); ++index) {
        const Curve& curve = curves[index];
        const double width = curve.shape ? draft_->scene()->shapes[*curve.shape].stroke.max_width()
                                         : width_of(draft_->roads()[curve.road], {});
        const double half_width = width / 2 * curve.transform.mean_scale() /
                                  view_->pixel_size(curve.to_scene(curve.path.control_points().front()));
        const double limit = std::max(reach, half_width);
        for (std::size_t i = 0; i < curve.path.segment_count(); ++i) {
            const std::optional<Cubic2> segment = projected(curve.path.segment(i), curve, *view_);
            if (!segment || !bounds(*segment).grown(Vec2{limit}).contains({pixel, pixel})) {
                continue;
            }
            // Of curves that are about as near, the upper one is taken.
            const Nearest<Vec2> near = nearest(*segment, pixel);
            if (near.distance <= limit && near.distance < least + (found && found->curve == index ? 0 : 0.5)) {
                least = near.distance;
                found = Hit{index, {i, near.place.t}};
            }
        }
    }
    return found;
}

std::optional<Vec3> Editor::point_under(const Curve& curve, Vec2 pixel, double height) const {
    const std::optional<Vec3> point = view_->unproject(pixel, height);
    if (!point || curve.transform.determinant() == 0) {
        return {};
    }
    const double step =
        std::pow(10.0, std::floor(std::log10(view_->pixel_size(*point) / curve.transform.mean_scale())));
    return Vec3{glm::round(Vec2{curve.from_scene(*point)} / step) * step, height};
}

bool Editor::grab(Vec2 pixel) {
    std::optional<std::size_t> owner = curve_;
    std::optional<Handle> found = handle_near(pixel);
    if (const std::optional<Hit> hit = found ? std::nullopt : curve_near(pixel)) {
        owner = hit->curve;
        found = handle_near(hit->curve, pixel);
    }
    if (!owner || !found) {
        return false;
    }
    // A joint that was just made a corner still looks smooth, and must be let go of as one.
    const Json& spline = draft_->spline(*owner);
    const std::optional<Handle> held = handle();
    const bool stays_corner = joint_ == Continuity::c0 && owner == curve_ && held && share_joint(spline, *held, *found);
    select(owner, found);
    joint_ = stays_corner ? Continuity::c0 : joint_;
    const Vec3 position = draft_->curves()[*owner].to_scene(position_of(spline, *found));
    grip_ = view_->project(position).value_or(pixel) - pixel;
    return true;
}

void Editor::drag(Vec2 pixel, bool break_joint) {
    const std::optional<Handle> held = handle();
    if (!curve_ || !held) {
        return;
    }
    joint_ = break_joint && joint_ ? Continuity::c0 : joint_;
    const double height = position_of(draft_->spline(*curve_), *held).z;
    if (const auto point = point_under(draft_->curves()[*curve_], pixel + grip_, height)) {
        move_to(*point);
    }
}

void Editor::move_to(Vec3 position) {
    if (const std::optional<Handle> held = handle(); curve_ && held) {
        draft_->edit_spline(
            *curve_, [&](Json& spline) { move_handle(spline, *held, position, joint_.value_or(Continuity::c1)); });
    }
}

void Editor::click(Vec2 pixel) {
    const std::optional<Hit> hit = curve_near(pixel);
    select(hit ? std::optional{hit->curve} : std::nullopt);
    if (hit) {
        piece_ = on_pieces(draft_->spline(hit->curve), draft_->curves()[hit->curve].path, hit->place).segment;
    }
}

void Editor::insert(Vec2 pixel) {
    if (const std::optional<Hit> hit = curve_near(pixel)) {
        Handle added;
        draft_->edit_spline(hit->curve, [&](Json& spline) { added = insert_point(spline, hit->place); });
        select(hit->curve, added);
    }
}

void Editor::extend_to(Vec2 pixel) {
    if (!curve_) {
        throw InputError("click a curve first, to say which one gets the point");
    }
    const bool at_start = handle() == Handle{0};
    const Curve& curve = draft_->curves()[*curve_];
    const std::vector<Vec3>& points = curve.path.control_points();
    if (const auto point = point_under(curve, pixel, (at_start ? points.front() : points.back()).z)) {
        Handle added;
        draft_->edit_spline(*curve_, [&](Json& spline) { added = extend(spline, *point, at_start); });
        select(curve_, added);
    }
}

void Editor::set_joint(Continuity grade) {
    if (const std::optional<Handle> held = handle(); curve_ && held && joint_) {
        draft_->edit_spline(*curve_, [&](Json& spline) { viewer::set_joint(spline, *held, grade); });
        joint_ = grade;
    }
}

void Editor::delete_point() {
    if (const std::optional<Handle> held = handle(); curve_ && held) {
        draft_->edit_spline(*curve_, [&](Json& spline) { viewer::delete_point(spline, *held); });
        select(curve_);
    }
}

} // namespace curvet::viewer
