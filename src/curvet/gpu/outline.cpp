#include "curvet/gpu/outline.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::gpu {
namespace {

/// One invocation walks a whole segment, so a long one would keep its neighbours waiting.
constexpr double max_length = 48;

/// Points are kept within this. It leaves alone every short segment that touches the window.
constexpr double reach = window_reach + 2 * max_length;

double polygon_length(const Cubic2& cubic) {
    const auto& [a, b, c, d] = cubic.points;
    return glm::distance(a, b) + glm::distance(b, c) + glm::distance(c, d);
}

class ContourWriter {
public:
    ContourWriter(Outlines& outlines, Traits& traits, Vec2 start)
        : outlines_(&outlines), traits_(&traits), first_chunk_(outlines.chunks.size()), start_(pressed(start)),
          end_(start_) {}

    void add(const Cubic2& cubic) {
        Box2 hull;
        for (const Vec2 point : cubic.points) {
            hull.include(point);
        }
        if (window.contains(hull)) {
            write_pieces(cubic);
        } else if (!window.overlaps(hull)) {
            // It lies beyond one side, and so does its chord. Between them they wind round no pixel of the window.
            traits_->cropped = true;
            write_pieces(Cubic2::line(end_, pressed(cubic.points[3])));
        } else if (polygon_length(cubic) <= max_length) {
            write(cubic);
        } else if (const auto [first, second] = cubic.split(0.5); first != cubic && second != cubic) {
            add(first);
            add(second);
        }
    }

    void close() {
        write_pieces(Cubic2::line(end_, start_));
        if (outlines_->chunks.size() > first_chunk_) {
            outlines_->chunks[first_chunk_].starts_contour = true;
            outlines_->chunks.back().ends_contour = true;
        }
    }

private:
    static glm::vec2 pressed(Vec2 point) { return glm::clamp(point, -reach, reach); }

    void write_pieces(const Cubic2& cubic) {
        const int count = static_cast<int>(polygon_length(cubic) / max_length) + 1;
        for (int i = 0; i < count; ++i) {
            write(count == 1 ? cubic : cubic.between(static_cast<double>(i) / count, (i + 1.0) / count));
        }
    }

    /// It starts on the very bits that the last one ended on.
    void write(const Cubic2& cubic) {
        const Segment segment{end_, cubic.points[1], cubic.points[2], pressed(cubic.points[3])};
        const auto& [a, b, c, d] = segment;
        if (a == d && (a == b || a == c)) {
            return;
        }
        std::vector<Chunk>& chunks = outlines_->chunks;
        if (chunks.size() == first_chunk_ || chunks.back().count == chunk_size) {
            chunks.push_back({.first = static_cast<std::uint32_t>(outlines_->segments.size())});
        }
        Chunk& chunk = chunks.back();
        for (const glm::vec2 point : segment) {
            chunk.bounds.include(point);
        }
        const float bend = std::max(glm::length(a - 2.0F * b + c), glm::length(b - 2.0F * c + d));
        chunk.lines = std::max(chunk.lines, std::sqrt(bend * lines_per_bend));
        chunk.length = std::max(chunk.length, glm::distance(a, b) + glm::distance(b, c) + glm::distance(c, d));
        ++chunk.count;
        outlines_->segments.push_back(segment);
        end_ = d;
    }

    Outlines* outlines_;
    Traits* traits_;
    std::size_t first_chunk_;
    glm::vec2 start_;
    glm::vec2 end_;
};

} // namespace

void append_outline(const Shape& shape, const Affine& scene_to_window, Outlines& outlines, Traits& traits) {
    const Affine to_window = scene_to_window * shape.transform;
    if (!shape.fill || !std::isnormal(to_window.determinant())) {
        return;
    }
    for (const Path3& path : shape.subpaths) {
        const Vec2 start = to_window(Vec2{path.control_points().front()});
        ContourWriter writer{outlines, traits, start};
        for (std::size_t i = 0; i < path.segment_count(); ++i) {
            writer.add(to_window(plan(path.segment(i))));
        }
        if (!path.closed()) {
            writer.add(Cubic2::line(to_window(Vec2{path.control_points().back()}), start));
        }
        writer.close();
    }
}

} // namespace curvet::gpu
