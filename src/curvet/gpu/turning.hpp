#pragma once

#include "curvet/gpu/piece.hpp"

#include <optional>

namespace curvet::gpu {

/// A patch turns by just under a right angle at most, so that it never passes behind its own ribs.
inline constexpr double least_cone_cosine = 0.02;

/// The cosine of the widest angle between two legs. No two tangents are further apart, if it is positive.
[[nodiscard]] double cone_cosine(const Hodograph2& velocity);

/// The angle that a piece turns through, left and right added up, or a little more.
[[nodiscard]] double total_turning(const Hodograph2& velocity);

/// False only if the radius of curvature stays above `radius`, so that ribs of that length never cross. The legs must
/// be within a right angle of each other.
[[nodiscard]] bool may_cross(const Hodograph2& velocity, double duration, double radius);

/// How much the velocity changes along the legs, as a share of the longest.
[[nodiscard]] double unevenness(const Hodograph2& velocity);

/// Whether equal steps in t share the turning about equally.
[[nodiscard]] bool turns_evenly(const Hodograph2& velocity);

/// Where the tangent is halfway between those at the ends, or the middle if that says little.
[[nodiscard]] double halfway_in_turning(const Hodograph2& velocity);

/// Where the curve changes from turning one way to the other, if that is well inside it.
[[nodiscard]] std::optional<double> inflection(const Hodograph2& velocity);

/// How far straight lines between the ends of its two ribs may be from the piece's edges.
[[nodiscard]] double edge_sag(const Piece& piece);

/// Where ribs cross they wrap round the evolute. This is how far that edge may be from the two ribs.
/// Both sags fall with the square of the number of equal steps.
[[nodiscard]] double evolute_sag(const Piece& piece);

} // namespace curvet::gpu
