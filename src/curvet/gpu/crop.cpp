#include "curvet/gpu/crop.hpp"

#include "curvet/gpu/turning.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace curvet::gpu {
namespace {

using Polygon = std::vector<Vec2>;

/// Sutherland and Hodgman's clipping of a convex polygon, from and to pen space.
Polygon inside_window(Polygon polygon, const Pen& pen) {
    for (const Vec2 outwards : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const auto excess = [&](Vec2 point) { return glm::dot(pen.to_pixels(point), outwards) - window_reach; };
        Polygon kept;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec2 from = polygon[i];
            const Vec2 to = polygon[(i + 1) % polygon.size()];
            if (excess(from) <= 0) {
                kept.push_back(from);
            }
            if ((excess(from) <= 0) != (excess(to) <= 0)) {
                kept.push_back(lerp(from, to, excess(from) / (excess(from) - excess(to))));
            }
        }
        polygon = std::move(kept);
    }
    return polygon;
}

void write_inside_window(const Polygon& convex, Color color, const PatchWriter& writer) {
    writer.traits().cropped = true;
    writer.traits().zoom_limit = max_zoom_of_outlines;
    const Polygon polygon = inside_window(convex, writer.pen());
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        // The apex faces the shortest side, which keeps the ribs well away from being one line.
        std::array corners{polygon[0], polygon[i - 1], polygon[i]};
        while (glm::distance(corners[1], corners[2]) >
               std::min(glm::distance(corners[0], corners[1]), glm::distance(corners[0], corners[2]))) {
            std::ranges::rotate(corners, corners.begin() + 1);
        }
        writer.write(Wedge{corners[0], {corners[1] - corners[0], corners[2] - corners[0]}, color});
    }
}

/// The rib at the start, grown by as far as any other can be from it.
Polygon swept_bound(const Piece& piece) {
    const double turning = total_turning(piece.velocity);
    const Vec2 along = piece.ends[0].rib * (piece.length() + piece.radius() * turning * 1.2);
    const Vec2 across = perpendicular(piece.ends[0].rib) * (piece.length() + piece.radius());
    const Vec2 start = piece.curve.points[0];
    return {start - along - across, start + along - across, start + along + across, start - along + across};
}

/// Whether ribs cut short by `shortfall` would still pass right through the window.
bool edges_are_beyond_window(const Piece& piece, double shortfall, const Pen& pen) {
    const double furthest = glm::length(piece.curve.points[0]) + piece.length() + 1.5 * window_reach * pen.stretch();
    return std::min(piece.ends[0].radius, piece.ends[1].radius) - shortfall > furthest;
}

} // namespace

bool is_near_window(const Piece& piece, const PatchWriter& writer) {
    Box2 box;
    for (const Vec2 point : piece.curve.points) {
        box.include(point);
    }
    const double reach = piece.radius() * (1 + std::max(piece.ends[0].reach, piece.ends[1].reach));
    const bool near = writer.pen().to_pixels(box.grown(Vec2{reach})).overlaps(window);
    writer.traits().cropped |= !near;
    return near;
}

bool try_to_outline(const Piece& piece, const PatchWriter& writer) {
    const Pen& pen = writer.pen();
    if (inside_window(swept_bound(piece), pen).empty()) {
        writer.traits().cropped = true;
        return true;
    }
    const auto& [start, end] = piece.ends;
    const double sag = edge_sag(piece);
    const double error = (edges_are_beyond_window(piece, sag, pen) ? 0 : sag) + 2 * evolute_sag(piece);
    const float fade = glm::distance(start.color.straight(), end.color.straight());
    if (error * pen.stretch() * max_zoom_of_outlines > 0.01 || fade > 1.0F / 256) {
        return false;
    }

    // Offsets along the ribs, towards the inside of the bend.
    const double turn = cross(start.rib, end.rib);
    const double inwards = turn < 0 ? -1 : 1;
    const auto on_start = [&](double offset) {
        return piece.curve.points[0] + perpendicular(start.rib) * (offset * inwards);
    };
    const auto on_end = [&](double offset) {
        return piece.curve.points[3] + perpendicular(end.rib) * (offset * inwards);
    };
    const Vec2 chord = (piece.velocity.legs[0] + piece.velocity.legs[1] + piece.velocity.legs[2]) * piece.duration;
    const double crossing = glm::dot(chord, end.rib) / std::abs(turn);
    const Color color = lerp(start.color, end.color, 0.5);
    const bool start_reaches = crossing < start.radius;
    const bool end_reaches = glm::dot(chord, start.rib) / std::abs(turn) < end.radius;
    if (!start_reaches && !end_reaches) {
        write_inside_window({on_start(-start.radius), on_end(-end.radius), on_end(end.radius), on_start(start.radius)},
                            color, writer);
        return true;
    }
    write_inside_window({on_start(-start.radius), on_end(-end.radius), on_start(crossing)}, color, writer);
    if (start_reaches && end_reaches && !piece.outer_side_only) {
        write_inside_window({on_start(start.radius), on_end(end.radius), on_start(crossing)}, color, writer);
    }
    return true;
}

void crop(const Wedge& wedge, const PatchWriter& writer) {
    const double size = std::max(glm::length(wedge.sides[0]), glm::length(wedge.sides[1])) * writer.pen().stretch();
    if (size > window_reach) {
        write_inside_window({wedge.apex, wedge.apex + wedge.sides[0], wedge.apex + wedge.sides[1]}, wedge.color,
                            writer);
    } else if (largest_magnitude(writer.pen().to_pixels(wedge.apex)) < window_reach + size) {
        writer.write(wedge);
    } else {
        writer.traits().cropped = true;
    }
}

} // namespace curvet::gpu
