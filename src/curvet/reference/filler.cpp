#include "curvet/reference/filler.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::reference {
namespace {

constexpr double pixel_tolerance = 1.0 / 1000;

/// Enough halvings to bring the largest curve that a scene can hold down to a pixel.
constexpr int max_halvings = 320;

/// Whether the chord winds around the picture's points as the curve does. The two differ only inside the hull of the
/// control points, so it is enough that the hull is thin or unseen.
bool chord_will_do(const Cubic2& curve, const Box2& picture) {
    Box2 hull;
    for (const Vec2 point : curve.points) {
        hull.include(point);
    }
    if (!hull.overlaps(picture) || largest_magnitude(hull.size()) <= pixel_tolerance) {
        return true;
    }
    const auto& [a, b, c, d] = curve.points;
    const double off_chord = std::max(std::abs(cross(b - a, d - a)), std::abs(cross(c - a, d - a)));
    return off_chord < pixel_tolerance * glm::distance(a, d);
}

void add_curve(Outline& outline, const Cubic2& curve, int halvings) {
    if (halvings == max_halvings || chord_will_do(curve, {Vec2{0.0}, outline.picture_size()})) {
        outline.add_edge(curve.points[0], curve.points[3], 1);
        return;
    }
    const auto [first, second] = curve.split(0.5);
    add_curve(outline, first, halvings + 1);
    add_curve(outline, second, halvings + 1);
}

} // namespace

Outline fill_outline(const Shape& shape, const Viewport& viewport) {
    const Affine to_pixels = viewport.transform * shape.transform;
    if (!shape.fill || to_pixels.determinant() == 0) {
        return Outline{viewport.size};
    }
    Outline outline{viewport.size, shape.fill->rule, shape.fill->crisp};
    outline.begin_layer(shape.fill->color);
    for (const Path3& subpath : shape.subpaths) {
        const Path2 path = plan(subpath).mapped(to_pixels);
        for (std::size_t i = 0; i < path.segment_count(); ++i) {
            add_curve(outline, path.segment(i), 0);
        }
        if (path.control_points().back() != path.control_points().front()) {
            outline.add_edge(path.control_points().back(), path.control_points().front(), 1);
        }
    }
    return outline;
}

} // namespace curvet::reference
