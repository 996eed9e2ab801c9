#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/scene/stroke.hpp"

#include <functional>

namespace curvet::reference {

/// A stretch of a path that is drawn.
struct Dash {
    PathParameter from;
    PathParameter to;
    /// On a closed path, the dashes on both sides of its start meet in a join and have no caps there.
    bool joined_at_start = false;
    bool joined_at_end = false;
};

/// Whether ink from the part of the path within `radius` of `centre` could show in the picture.
using MayShow = std::function<bool(Vec2 centre, double radius)>;

/// Visits, in order, at least the dashes that may show. A solid stroke is one dash.
void for_each_dash(const Path2& path, const Stroke& stroke, const MayShow& may_show,
                   const std::function<void(const Dash&)>& visit);

} // namespace curvet::reference
