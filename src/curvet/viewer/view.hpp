#pragma once

#include "curvet/scene/viewport.hpp"

namespace curvet::viewer {

/// How a scene lies in the window: seen from above, or through a camera that orbits a point. It works in pixels.
class View {
public:
    /// `area` is the part that no panel covers. A view that has not moved since fit() is fitted again.
    void resize(glm::ivec2 size, const Box2& area);

    /// Starts afresh, as the scene asks to be seen.
    void show(const Scene& scene);
    /// Shows all of the scene, from the present direction.
    void fit(const Scene& scene);

    void pan(Vec2 from, Vec2 to);
    void zoom(Vec2 pixel, double factor);
    /// By an angle around the vertical and one towards it. From a plan, it starts above the middle of the area.
    void orbit(Vec2 radians);
    /// Orbits to a good angle for seeing heights.
    void tilt();
    void look_from_above();
    /// Centres a point, with about `span` of the scene across the area.
    void look_at(Vec3 point, double span);
    /// A camera that takes the place of the view for as long as it is set.
    void sit(const std::optional<Camera>& seat) { seat_ = seat; }

    [[nodiscard]] bool is_3d() const { return camera_ || seat_; }
    [[nodiscard]] const Box2& area() const { return area_; }
    [[nodiscard]] Viewport viewport() const;

    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
    /// The point at this height that shows at a pixel, if there is one.
    [[nodiscard]] std::optional<Vec3> unproject(Vec2 pixel, double height) const;
    /// The length in the scene that one pixel spans at a point.
    [[nodiscard]] double pixel_size(Vec3 point) const;

private:
    /// A drawing with y down is a mirror image of its space, and stays one when it tilts. That gives -1.
    [[nodiscard]] double handedness() const;
    [[nodiscard]] Affine lens_transform() const;
    void refit();
    void place_eye(Vec3 target, Vec3 offset);

    glm::ivec2 size_{1};
    Box2 area_{Vec2{0.0}, Vec2{1.0}};
    Affine plan_;
    std::optional<Camera> camera_;
    std::optional<Camera> seat_;
    std::optional<Camera> own_camera_; ///< The scene's, from which an orbit starts.
    bool fitted_ = true;
    Affine to_canvas_;
    Box2 canvas_{Vec2{0.0}, Vec2{1.0}};
    Box3 extent_{Vec3{0.0}, Vec3{1.0}};
};

[[nodiscard]] inline bool operator==(const Viewport& a, const Viewport& b) {
    return a.size == b.size && a.transform == b.transform && a.camera == b.camera;
}

} // namespace curvet::viewer
