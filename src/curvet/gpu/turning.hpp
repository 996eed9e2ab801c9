#pragma once

#include "curvet/gpu/piece.hpp"

namespace curvet::gpu {

/// The cosine of the widest angle between two legs. No two tangents are further apart, if it is positive.
[[nodiscard]] double cone_cosine(const Hodograph2& velocity);

/// The angle that a piece turns through, left and right added up, or a little more.
[[nodiscard]] double total_turning(const Hodograph2& velocity);

/// False only if the radius of curvature stays above `radius`, so that ribs of that length never cross. The legs must
/// be within a right angle of each other.
[[nodiscard]] bool may_cross(const Hodograph2& velocity, double duration, double radius);

/// Whether equal steps in t share the turning about equally.
[[nodiscard]] bool turns_evenly(const Hodograph2& velocity);

/// Where the tangent is halfway between those at the ends, or the middle if that says little.
[[nodiscard]] double halfway_in_turning(const Hodograph2& velocity);

/// The length of the part of the evolute that the piece's ribs reach, from a few samples.
[[nodiscard]] double evolute_length(const Piece& piece);

} // namespace curvet::gpu
