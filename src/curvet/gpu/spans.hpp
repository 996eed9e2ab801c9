#pragma once

#include "curvet/gpu/contours.hpp"
#include "curvet/gpu/pen.hpp"
#include "curvet/gpu/piece.hpp"
#include "curvet/scene/scene.hpp"

#include <vector>

namespace curvet::gpu {

/// A stretch of one segment with no cusp inside it, along which width and colour are linear.
struct Span {
    Piece piece;
    bool starts_segment = false;
    bool straight = false;
};

/// Reads one subpath of a shape in pen space.
class SpanReader {
public:
    SpanReader(const Shape& shape, std::size_t shape_index, std::size_t subpath, const Pen& pen)
        : shape_(&shape), path_(&shape.subpaths[subpath]), pen_(&pen),
          source_{.shape = shape_index, .subpath = subpath} {}

    /// Replaces `spans` with the contour's. A contour of no length gives one span that is a point.
    void read(const Contour& contour, std::vector<Span>& spans) const;

    /// The direction in which the path next moves, or its x axis if it never does.
    [[nodiscard]] Vec2 direction_from(PathParameter place) const;

private:
    [[nodiscard]] Cubic2 segment(std::size_t index) const;
    [[nodiscard]] PieceEnd end_at(PathParameter place, Vec2 direction) const;
    void find_cuts(std::size_t index, const Hodograph2& velocity, double from, double to) const;

    const Shape* shape_;
    const Path3* path_;
    const Pen* pen_;
    Source source_;
    mutable std::vector<double> cuts_;
};

} // namespace curvet::gpu
