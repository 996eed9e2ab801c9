#include "curvet/text/control_points.hpp"

namespace curvet {
namespace {

constexpr Color contour_color{0.1F, 0.1F, 0.15F, 1};
constexpr Color handle_color{0.12F, 0.4F, 0.96F, 1};
constexpr Color on_curve_color{0.82F, 0.06F, 0.22F, 1};

std::vector<Path3> all_contours(const Glyph& glyph) {
    std::vector<Path3> contours = glyph.layers.empty() ? glyph.contours : std::vector<Path3>{};
    for (const GlyphLayer& layer : glyph.layers) {
        contours.insert(contours.end(), layer.contours.begin(), layer.contours.end());
    }
    return contours;
}

bool is_line(const Cubic2& segment) {
    constexpr double noise = 1e-12;
    const Cubic2 line = Cubic2::line(segment.points[0], segment.points[3]);
    return glm::distance(segment.points[1], line.points[1]) + glm::distance(segment.points[2], line.points[2]) < noise;
}

} // namespace

ControlPoints control_points(const Glyph& glyph) {
    ControlPoints points;
    for (const Path3& contour : all_contours(glyph)) {
        for (std::size_t i = 0; i < contour.segment_count(); ++i) {
            const Cubic2 segment = plan(contour.segment(i));
            const auto& [from, first, second, to] = segment.points;
            points.on_curve.push_back(from);
            if (is_line(segment)) {
                continue;
            }
            if (glyph.quadratic) {
                points.handles.push_back(
                    polyline<Vec2>({from, points.off_curve.emplace_back(lerp(from, first, 1.5)), to}));
            } else {
                points.off_curve.insert(points.off_curve.end(), {first, second});
                points.handles.insert(points.handles.end(),
                                      {polyline<Vec2>({from, first}), polyline<Vec2>({to, second})});
            }
        }
    }
    return points;
}

Artwork draw_control_points(std::span<const PlacedGlyph> glyphs, double pixel) {
    Shape contours{.stroke = {.width = pixel, .join = Join::round}, .color = contour_color};
    Shape handles{.stroke = {.width = 0.75 * pixel, .join = Join::round}, .color = handle_color};
    // A subpath of no length is drawn as its cap.
    Shape discs{.stroke = {.width = 4 * pixel, .cap = Cap::round}, .color = handle_color};
    Shape squares{.stroke = {.width = 4 * pixel, .cap = Cap::square}, .color = on_curve_color};
    for (const PlacedGlyph& placed : glyphs) {
        const auto add = [&](Shape& shape, const Path2& path) {
            shape.subpaths.push_back(path.mapped([&](Vec2 point) { return to_3d(placed.transform(point)); }));
        };
        const ControlPoints points = control_points(placed.glyph());
        for (const Path3& contour : all_contours(placed.glyph())) {
            add(contours, plan(contour));
        }
        for (const Path2& handle : points.handles) {
            add(handles, handle);
        }
        for (const Vec2 point : points.off_curve) {
            add(discs, Path2{{point}});
        }
        for (const Vec2 point : points.on_curve) {
            add(squares, Path2{{point}});
        }
    }
    return {.shapes = {contours, handles, discs, squares}};
}

} // namespace curvet
