#pragma once

#include "curvet/validate/driver/findings.hpp"

#include <array>

namespace curvet::driver {

/// How far a coordinate may be from its exact value. The specification sets no bound; tessellators in 16.16 fixed
/// point reach 1.9e-4, and this is a thirtieth of the finest segment.
inline constexpr float coordinate_tolerance = 5e-4F;

inline constexpr std::array<std::string_view, 8> patch_rule_names{
    "discard", "coordinates", "counts", "outer edges", "inner vertices", "winding", "cover", "point mode"};

/// Notes each rule about a single patch, up to the first that it breaks, so that one fault is one finding. Returns
/// whether it broke none.
bool check_patch(const Patch& patch, bool shows_primitives, Findings& findings);

/// Whether a vertex is on an outer edge of a triangle or quad.
[[nodiscard]] bool is_on_edge(const Coord& coord, Domain domain, std::size_t edge);
[[nodiscard]] bool is_inner(const Coord& coord, Domain domain);

/// The distinct positions along an outer edge of a triangle or quad, in rising order.
[[nodiscard]] std::vector<float> edge_positions(const Patch& patch, std::size_t edge);

/// The largest distance of the positions from those that divide [0, 1] evenly.
[[nodiscard]] float unevenness(const std::vector<float>& positions);

} // namespace curvet::driver
