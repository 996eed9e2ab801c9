#pragma once

#include "curvet/curves/path.hpp"
#include "curvet/scene/stroke.hpp"

#include <vector>

namespace curvet::svg_writer {

/// A part of one segment.
struct Span {
    std::size_t segment = 0;
    double from = 0;
    double to = 1;
};

/// A stretch of a path that is drawn. A dot has one span, of no length.
struct Dash {
    std::vector<Span> spans;
    /// On a closed path, the dashes on both sides of its start meet in a join and have no caps there.
    bool joined_at_start = false;
    bool joined_at_end = false;
};

/// In order. A solid stroke is one dash. Throws InputError if there are too many.
[[nodiscard]] std::vector<Dash> dashes_of(const Path2& path, const Stroke& stroke);

} // namespace curvet::svg_writer
