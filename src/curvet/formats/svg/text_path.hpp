#pragma once

#include "curvet/formats/svg/shapes.hpp"
#include "curvet/text/baseline.hpp"

namespace curvet::svg {

/// What a <textPath> follows: subpaths one after another, without the gaps between them.
class TextPath {
public:
    /// It has no length if the element refers to no shape.
    TextPath(const Element& element, const Style& style, Vec2 viewport, ShapeReader& shapes);

    /// Takes straight text at `distance` after the start offset on to the path. Nothing if that is past an end.
    [[nodiscard]] std::optional<Affine> bend_at(double distance) const;

private:
    std::vector<Baseline> subpaths_;
    std::vector<double> starts_{0}; ///< Of each subpath, and then the whole length.
    double offset_ = 0;
};

} // namespace curvet::svg
