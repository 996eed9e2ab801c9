#pragma once

#include "curvet/scene/shape.hpp"

#include <vector>

namespace curvet::svg_writer {

/// A stretch of a stroke with one colour: the union of polygons that all turn the same way.
struct Patch {
    Color color;
    std::vector<Path3> polygons{};
};

struct Tolerance {
    double distance = 0;
    float color = 0; ///< It is not kept where a patch would have to be shorter than 50 times the distance.
};

/// A stroke's area within `tolerance`, in the order in which it is drawn. `to_pen` takes the subpaths to where the pen
/// is round, which is where the polygons lie. Throws InputError if there would be too many of them.
[[nodiscard]] std::vector<Patch> outline_of(std::span<const Path3> subpaths, const Stroke& stroke,
                                            const Profile<Color>& color, const Affine& to_pen, Tolerance tolerance);

} // namespace curvet::svg_writer
