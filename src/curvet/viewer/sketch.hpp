#pragma once

#include "curvet/viewer/view.hpp"

#include <string>

namespace curvet::viewer {

namespace ink {
inline constexpr Color dark{0.16F, 0.17F, 0.22F};
inline constexpr Color grey{0.5F, 0.52F, 0.58F};
inline constexpr Color red{0.86F, 0.12F, 0.24F};
inline constexpr Color orange{0.95F, 0.45F, 0.04F};
inline constexpr Color green{0.09F, 0.58F, 0.28F};
inline constexpr Color violet{0.53F, 0.22F, 0.9F};
} // namespace ink

/// Its width is in pixels at the interface's normal size.
struct Pen {
    Color color;
    double width = 1;
    Cap cap = Cap::round;

    bool operator==(const Pen&) const = default;
};

struct Label {
    Vec2 pixel; ///< The top left corner.
    std::string text;
    Color color;
};

/// Marks over a view, as a scene in pixels. Those of one pen are one shape, in the order of first use.
class Sketch {
public:
    /// The view must outlive this. `scale` is the interface's size.
    Sketch(const View& view, double scale) : view_(&view), scale_(scale) {}

    [[nodiscard]] const View& view() const { return *view_; }
    /// The length in the scene of one pixel of a pen.
    [[nodiscard]] double unit(Vec3 point) const { return scale_ * view_->pixel_size(point); }
    /// Whether any of the points' convex hull may be in the window.
    [[nodiscard]] bool shows(std::span<const Vec3> points) const;

    void line(const Pen& pen, const std::vector<Vec3>& points);
    void arrow(const Pen& pen, Vec3 from, Vec3 to);
    void dot(const Pen& pen, Vec3 point) { line(pen, {point}); }
    void area(Color color, const std::vector<Vec2>& pixels);
    void line_in_pixels(const Pen& pen, const std::vector<Vec2>& pixels);
    void label(Vec3 point, std::string text, Color color);
    /// A label in the middle of the window.
    void remark(std::string text);

    /// The points in pixels, or none if any is behind the camera.
    [[nodiscard]] std::vector<Vec2> project(std::span<const Vec3> points) const;

    Scene scene;
    std::vector<Label> labels;

private:
    [[nodiscard]] bool overlaps_window(const std::vector<Vec2>& pixels) const;

    const View* view_;
    double scale_;
    std::vector<std::pair<Pen, std::size_t>> shapes_;
};

} // namespace curvet::viewer
