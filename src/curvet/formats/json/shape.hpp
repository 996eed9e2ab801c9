#pragma once

#include "curvet/formats/json/definitions.hpp"

namespace curvet::json {

struct ShapeEntry {
    Shape shape;
    bool needs_default_width = false;
};

/// The subpaths with the fill and stroke of an entry of "paths". Its other keys are left to the caller.
[[nodiscard]] ShapeEntry read_shape(const Node& node, std::vector<Path3> subpaths, Definitions& definitions);

/// An object's own curve, which may be missing if it has "subpaths", and those.
[[nodiscard]] std::vector<Path3> read_subpaths(const Node& node);

} // namespace curvet::json
