#include "curvet/viewer/view.hpp"

#include "curvet/scene/projection.hpp"

#include <algorithm>
#include <numbers>

namespace curvet::viewer {
namespace {

constexpr double field_of_view = std::numbers::pi / 4;
constexpr double steepest_pitch = std::numbers::pi / 2 - 1e-3;

Box3 extent_of(const Scene& scene) {
    Box3 box;
    for (const Shape& shape : scene.shapes) {
        for (const Path3& path : shape.subpaths) {
            box.include(bounds(placed(path, shape.transform)));
        }
    }
    for (const Ribbon& ribbon : scene.ribbons) {
        const double reach = std::max(std::abs(ribbon.edge[0]), std::abs(ribbon.lanes.back().edge[0]));
        box.include(bounds(ribbon.spine).grown({reach, reach, 0}));
    }
    if (box.empty()) {
        box.include(Vec3{0.0});
    }
    return box.size() == Vec3{0.0} ? box.grown(Vec3{1.0}) : box;
}

} // namespace

void View::resize(glm::ivec2 size, const Box2& area) {
    if (size == size_ && area == area_) {
        return;
    }
    plan_ = Affine::translate(area.centre() - area_.centre()) * plan_;
    size_ = size;
    area_ = area;
    if (fitted_) {
        refit();
    }
}

void View::show(const Scene& scene) {
    camera_.reset();
    seat_.reset();
    fit(scene);
}

void View::fit(const Scene& scene) {
    extent_ = extent_of(scene);
    to_canvas_ = scene.view;
    canvas_ = {Vec2{0.0}, scene.size};
    own_camera_ = scene.camera;
    refit();
}

void View::refit() {
    const Vec2 room = area_.size() / glm::max(canvas_.size(), 1e-6 * largest_magnitude(canvas_.size()) + 1e-30);
    plan_ = Affine::translate(area_.centre()) * Affine::scale(std::min(room.x, room.y)) *
            Affine::translate(-canvas_.centre()) * to_canvas_;
    if (camera_) {
        const double narrowness = std::max(1.0, area_.size().y / area_.size().x);
        const double distance = narrowness * glm::length(extent_.size()) / 2 / std::tan(field_of_view / 2);
        place_eye(extent_.centre(), glm::normalize(camera_->eye - camera_->target) * distance);
    }
    fitted_ = true;
}

void View::place_eye(Vec3 target, Vec3 offset) {
    camera_ = Camera{.eye = target + offset, .target = target, .near_depth = glm::length(offset) / 100};
}

void View::pan(Vec2 from, Vec2 to) {
    fitted_ = false;
    if (!camera_) {
        plan_ = Affine::translate(to - from) * plan_;
        return;
    }
    // Along the ground, at the pace of the point that the camera looks at.
    const Vec3 offset = camera_->eye - camera_->target;
    const Vec2 step = lens_transform().inverse().linear * (to - from) * glm::length(offset);
    const Vec2 back = glm::normalize(Vec2{offset});
    const double steepness = std::max(0.2, std::abs(offset.z) / glm::length(offset));
    place_eye(camera_->target - Vec3{perpendicular(back) * step.x + back * (step.y / steepness), 0}, offset);
}

void View::zoom(Vec2 pixel, double factor) {
    // Beyond these, doubles could no longer tell pixels apart, or the scene would be lost in one.
    const double finest = 1e-13 * std::max(largest_magnitude(extent_.min), largest_magnitude(extent_.max));
    const double now = pixel_size(camera_ ? camera_->target : Vec3{0.0});
    const double coarsest = glm::length(canvas_.size()) / to_canvas_.mean_scale();
    if (factor > 1 ? now / factor < finest : now / factor > coarsest) {
        return;
    }
    fitted_ = false;
    if (camera_) {
        const Vec3 offset = camera_->eye - camera_->target;
        const Vec3 under_cursor = unproject(pixel, camera_->target.z).value_or(camera_->target);
        const bool is_near = glm::distance(under_cursor, camera_->target) < 4 * glm::length(offset);
        place_eye(lerp(is_near ? under_cursor : camera_->target, camera_->target, 1 / factor), offset / factor);
    } else {
        plan_ = Affine::scale(factor).about(pixel) * plan_;
    }
}

void View::orbit(Vec2 radians) {
    Vec3 target{plan_.inverse()(area_.centre()), extent_.centre().z};
    Vec2 back = plan_.inverse().linear * Vec2{0, 1};
    double distance = lens_transform().mean_scale() / plan_.mean_scale();
    double pitch = steepest_pitch;
    camera_ = camera_ ? camera_ : own_camera_;
    if (camera_) {
        const Vec3 offset = camera_->eye - camera_->target;
        target = camera_->target;
        back = Vec2{offset};
        distance = glm::length(offset);
        pitch = std::asin(offset.z / distance);
    }
    const double yaw = std::atan2(back.y, back.x) - handedness() * radians.x;
    pitch = std::clamp(pitch + radians.y, -steepest_pitch, steepest_pitch);
    place_eye(target, Vec3{Vec2{std::cos(yaw), std::sin(yaw)} * std::cos(pitch), std::sin(pitch)} * distance);
    fitted_ = false;
}

void View::tilt() {
    const bool was_fitted = fitted_;
    look_from_above();
    orbit(own_camera_ ? Vec2{0.0} : Vec2{0.4, -0.95});
    if (was_fitted) {
        refit();
    }
}

void View::look_from_above() {
    seat_.reset();
    if (camera_) {
        const Vec3 target = camera_->target;
        const double span = pixel_size(target) * area_.size().y;
        camera_.reset();
        fitted_ || own_camera_ ? refit() : look_at(target, span);
    }
}

void View::look_at(Vec3 point, double span) {
    fitted_ = false;
    const double scale = area_.size().y / span;
    if (camera_) {
        place_eye(point, glm::normalize(camera_->eye - camera_->target) * (lens_transform().mean_scale() / scale));
    } else {
        plan_ = Affine::scale(scale / plan_.mean_scale()) * plan_;
        plan_ = Affine::translate(area_.centre() - plan_(Vec2{point})) * plan_;
    }
}

double View::handedness() const { return plan_.determinant() > 0 && !own_camera_ ? -1 : 1; }

Affine View::lens_transform() const {
    return Affine::translate(area_.min) * lens(area_.size(), field_of_view) * Affine::scale({handedness(), 1});
}

Viewport View::viewport() const {
    return is_3d() ? Viewport{size_, lens_transform(), seat_ ? seat_ : camera_} : Viewport{size_, plan_};
}

std::optional<Vec2> View::project(Vec3 point) const {
    const std::optional<Camera>& camera = seat_ ? seat_ : camera_;
    if (!camera) {
        return plan_(Vec2{point});
    }
    const std::optional<Vec2> seen = curvet::project(point, *camera);
    return seen ? std::optional{lens_transform()(*seen)} : std::nullopt;
}

std::optional<Vec3> View::unproject(Vec2 pixel, double height) const {
    const std::optional<Camera>& camera = seat_ ? seat_ : camera_;
    if (!camera) {
        return Vec3{plan_.inverse()(pixel), height};
    }
    const Vec3 ray = glm::transpose(camera->rotation()) * Vec3{lens_transform().inverse()(pixel), 1};
    const double depth = (height - camera->eye.z) / ray.z;
    return depth > 0 && std::isfinite(depth) ? std::optional{Vec3{Vec2{camera->eye + ray * depth}, height}}
                                             : std::nullopt;
}

double View::pixel_size(Vec3 point) const {
    const std::optional<Camera>& camera = seat_ ? seat_ : camera_;
    return camera ? glm::distance(point, camera->eye) / lens_transform().mean_scale() : 1 / plan_.mean_scale();
}

} // namespace curvet::viewer
