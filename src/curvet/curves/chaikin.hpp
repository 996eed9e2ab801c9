#pragma once

#include "curvet/curves/path.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// Chaikin's corner cutting: each round replaces every side by the points a quarter and three quarters along it.
/// An open polygon keeps its ends. Throws std::invalid_argument if that would give over 2^22 points.
template <Point V>
[[nodiscard]] std::vector<V> cut_corners(std::vector<V> points, std::size_t rounds, bool closed = false);

/// The curve that endless cutting tends to, exactly: a parabola across each corner, between the middles of its sides,
/// and half a side at each open end. Throws std::invalid_argument if there are no points.
template <Point V> [[nodiscard]] Path<V> chaikin(const std::vector<V>& points, bool closed = false);

} // namespace curvet
