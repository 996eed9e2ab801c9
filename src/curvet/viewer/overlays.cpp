#include "curvet/viewer/overlays.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/convex_hull.hpp"
#include "curvet/curves/places.hpp"

#include <fmt/format.h>

namespace curvet::viewer {
namespace {

/// Beyond so many marks in the window, an overlay waits for a closer view.
constexpr std::size_t most_marks = 3000;

Color faded(Color color, float alpha) { return {color.r, color.g, color.b, alpha}; }

Bezier3 placed_piece(const Json& spline, const Curve& curve, std::size_t index) {
    std::vector<Vec3> points = piece(spline, curve.path, index).control_points();
    for (Vec3& point : points) {
        point = curve.to_scene(point);
    }
    return Bezier3{points};
}

void draw_hull(Sketch& sketch, const Bezier3& piece) {
    const std::vector<Vec2> pixels = sketch.project(piece.control_points());
    if (pixels.empty()) {
        return;
    }
    std::vector<Vec2> corners;
    for (const std::size_t index : convex_hull(pixels)) {
        corners.push_back(pixels[index]);
    }
    sketch.area({0.95F, 0.75F, 0.1F, 0.16F}, corners);
}

void draw_construction(Sketch& sketch, const Bezier3& piece, double t) {
    constexpr std::array colors{ink::grey, ink::green, ink::orange, ink::violet};
    const std::vector<std::vector<Vec3>> levels = piece.levels(t);
    for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
        const Color color = colors[level % colors.size()];
        sketch.line({color, 1.75}, levels[level]);
        for (const Vec3 point : levels[level]) {
            sketch.dot({color, 8}, point);
        }
    }
    const Vec3 point = piece(t);
    sketch.arrow({ink::red, 2.5}, point, point + piece.tangent(t) * (70 * sketch.unit(point)));
    sketch.dot({ink::red, 12}, point);
    sketch.label(point, fmt::format("t = {:.2f}, speed {:.4g}", t, glm::length(piece.derivative(t))), ink::red);
}

void draw_ticks(Sketch& sketch, const Path3& path) {
    const std::size_t count = std::clamp<std::size_t>(8 * path.segment_count(), 24, most_marks);
    const ArcLengthTable lengths{path, 1e-6};
    const auto tick = [&](PathParameter place, Color color, double length) {
        const Vec3 point = point_at(path, place);
        const Vec3 side{perpendicular(Vec2{tangent_at(path, place)}), 0};
        sketch.line({color, 2}, {point, point + side * (length * sketch.unit(point))});
    };
    for (std::size_t i = 0; i <= count; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(count);
        tick(parameter_at_progress(path, share), ink::orange, -14);
        tick(lengths.parameter_at(share * lengths.length()), ink::green, 14);
    }
}

void draw_joints(Sketch& sketch, const Path3& path, std::size_t stride) {
    const std::vector<Joint> all = joints(path);
    for (std::size_t i = stride - 1; i < all.size(); i += stride) {
        const auto [continuity, before, after] = all[i];
        const Color smooth = continuity == Continuity::g1 || continuity == Continuity::g2 ? ink::orange : ink::green;
        sketch.label(path.segment(i).points[3],
                     fmt::format("{}\nspeed {:.4g} | {:.4g}", name(continuity), before, after),
                     continuity <= Continuity::c0 ? ink::red : smooth);
    }
}

/// Teeth point away from the centre of each bend, in proportion to its curvature.
void draw_comb(Sketch& sketch, const Path3& path) {
    const std::size_t gaps = std::clamp<std::size_t>(most_marks / path.segment_count(), 2, 32);
    std::vector<std::vector<std::pair<Vec3, Vec3>>> segments;
    std::vector<double> curvatures;
    for (std::size_t i = 0; i < path.segment_count() && curvatures.size() < 4 * most_marks; ++i) {
        const Cubic3 segment = path.segment(i);
        auto& teeth = segments.emplace_back();
        for (std::size_t k = 0; k <= gaps && sketch.shows(segment.points); ++k) {
            const double t = static_cast<double>(k) / static_cast<double>(gaps);
            if (const Vec3 bend = curvature_vector(segment, t);
                !is_collinear(segment) && std::isfinite(glm::length(bend))) {
                teeth.emplace_back(segment(t), bend);
                curvatures.push_back(glm::length(bend));
            }
        }
    }
    if (curvatures.empty()) {
        return;
    }
    // A near cusp would flatten all the rest, so the scale is set by a bend that is merely tight.
    std::ranges::sort(curvatures);
    const double tight = curvatures[curvatures.size() * 9 / 10];
    for (const auto& teeth : segments) {
        std::vector<Vec3> tips;
        for (const auto& [point, bend] : teeth) {
            tips.push_back(point - bend * (55 * sketch.unit(point) / std::max(tight, glm::length(bend) / 5)));
            sketch.line({faded(ink::violet, 0.45F)}, {point, tips.back()});
        }
        sketch.line({ink::violet, 1.25}, tips);
    }
}

} // namespace

void explain(Sketch& sketch, Draft& draft, const Editor& editor, const Overlays& overlays) {
    const std::optional<std::size_t> selected = editor.curve();
    if (!selected) {
        return;
    }
    const Curve& curve = draft.curves()[*selected];
    const Json& spline = draft.spline(*selected);
    const std::size_t pieces = piece_count(spline, curve.path);
    for (std::size_t i = 0, shown = 0; (overlays.hull || overlays.polygon) && i < pieces && shown < most_marks; ++i) {
        const Bezier3 each = placed_piece(spline, curve, i);
        shown += sketch.shows(each.control_points()) ? 1U : 0U;
        if (overlays.hull) {
            draw_hull(sketch, each);
        }
        if (overlays.polygon) {
            sketch.line({ink::grey, 1.25}, each.control_points());
        }
    }
    if (overlays.comb) {
        draw_comb(sketch, curve.placed());
    }
    if (overlays.ticks) {
        draw_ticks(sketch, curve.placed());
    }
    if (overlays.joints) {
        // The many cubics of a Bézier of high degree are one curve to its author.
        draw_joints(sketch, curve.placed(), (curve.path.segment_count() + pieces - 1) / pieces);
    }
    if (overlays.construction) {
        draw_construction(sketch, placed_piece(spline, curve, editor.piece()), overlays.t);
    }
}

void draw_handles(Sketch& sketch, Draft& draft, const Editor& editor, std::optional<Handle> hovered) {
    const std::optional<std::size_t> selected = editor.curve();
    if (!selected) {
        return;
    }
    const Curve& curve = draft.curves()[*selected];
    std::vector<PlacedHandle> handles = handles_of(draft.spline(*selected));
    std::erase_if(handles, [&](const PlacedHandle& each) {
        return !sketch.shows(
            std::array{curve.to_scene(each.position), curve.to_scene(each.anchor.value_or(each.position))});
    });
    // Many marks that lie on one another would only hide the curve.
    std::size_t crowded = 0;
    for (std::size_t i = 1; i < handles.size(); ++i) {
        const Vec3 point = curve.to_scene(handles[i].position);
        crowded += glm::distance(point, curve.to_scene(handles[i - 1].position)) < 7 * sketch.unit(point) ? 1U : 0U;
    }
    if (handles.size() > most_marks || crowded > std::max<std::size_t>(handles.size() / 2, 50)) {
        sketch.remark("Zoom in to see this curve's points");
        return;
    }
    for (const PlacedHandle& each : handles) {
        if (each.anchor) {
            sketch.line({ink::dark}, {curve.to_scene(*each.anchor), curve.to_scene(each.position)});
        }
    }
    // Points are squares and their handles are discs. All rims go first, to lie under all middles.
    const auto mark = [&](const PlacedHandle& each, Color color, double width) {
        sketch.dot({color, width, each.anchor ? Cap::round : Cap::square}, curve.to_scene(each.position));
    };
    for (const PlacedHandle& each : handles) {
        mark(each, ink::dark, each.handle == hovered ? 14 : 10);
    }
    const std::optional<Handle> held = editor.handle();
    for (const PlacedHandle& each : handles) {
        mark(each, each.handle == held ? ink::orange : white, each.handle == hovered ? 10 : 7);
    }
}

} // namespace curvet::viewer
