#pragma once

#include "curvet/scene/viewport.hpp"
#include "curvet/validate/measure.hpp"

#include <optional>

namespace curvet {

/// One segment of a scene's stroke, in pixels and in doubles.
class TrueStroke {
public:
    TrueStroke(const Scene& scene, const ScenePlace& start, const Viewport& viewport)
        : shape_(&scene.shapes.at(start.shape)), path_(&shape_->subpaths.at(start.subpath)), start_(start),
          to_pixels_(viewport.transform * shape_->transform), cubic_(plan(path_->segment(start.parameter.segment))) {}

    [[nodiscard]] ScenePlace place(double t) const {
        return {start_.shape, start_.subpath, {start_.parameter.segment, t}};
    }
    [[nodiscard]] Vec2 centre(double t) const { return to_pixels_(cubic_(t)); }

    /// From the centre to the edge that is a quarter turn from the tangent on screen; nothing where the curve stands
    /// still.
    [[nodiscard]] std::optional<Vec2> half_rib(double t) const {
        const Vec2 velocity = cubic_.hodograph()(t);
        if (glm::length(velocity) <= 2 * cubic_.still_speed()) {
            return {};
        }
        if (shape_->stroke.hairline) {
            return perpendicular(glm::normalize(to_pixels_.linear * velocity)) / 2.0;
        }
        const double width = shape_->stroke.width.at(path_->progress({start_.parameter.segment, t}), path_->closed());
        return to_pixels_.linear * perpendicular(glm::normalize(velocity)) *
               (glm::sign(to_pixels_.determinant()) * width / 2);
    }

private:
    const Shape* shape_;
    const Path3* path_;
    ScenePlace start_;
    Affine to_pixels_;
    Cubic2 cubic_;
};

} // namespace curvet
