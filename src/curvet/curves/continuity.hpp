#pragma once

#include "curvet/curves/path.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace curvet {

/// From worst to best. C1 and above include G1, so a cusp with equal derivatives is C0.
enum class Continuity : std::uint8_t { disconnected, c0, g1, c1, g2, c2 };

[[nodiscard]] std::string_view name(Continuity continuity);

struct Joint {
    Continuity continuity = Continuity::disconnected;
    double speed_before = 0;
    double speed_after = 0;
};

/// The best continuity that holds where `before` meets `after`, to a relative `tolerance` plus rounding.
template <Point V> [[nodiscard]] Joint joint(const Cubic<V>& before, const Cubic<V>& after, double tolerance = 1e-9);

/// The joint at the end of each segment that has a successor, a closed path's last included. Segments of no length
/// are looked through.
template <Point V> [[nodiscard]] std::vector<Joint> joints(const Path<V>& path, double tolerance = 1e-9);

/// Which side of a joint stays as it is while the other is fitted to it. With `neither` they meet half way.
enum class Keep : std::uint8_t { neither, before, after };

/// Joins the ends and turns the two handles onto one line, keeping their lengths. A handle at or beside its end is
/// drawn out to a third of its segment's size. Throws std::invalid_argument if either segment is a point.
template <Point V> void make_g1(Cubic<V>& before, Cubic<V>& after, Keep keep = Keep::neither);

/// The same, and gives the handles one length.
template <Point V> void make_c1(Cubic<V>& before, Cubic<V>& after, Keep keep = Keep::neither);

/// The path with one of its joints() changed so. Also throws std::invalid_argument if there is no such joint.
template <Point V>
[[nodiscard]] Path<V> with_g1_joint(const Path<V>& path, std::size_t index, Keep keep = Keep::neither);
template <Point V>
[[nodiscard]] Path<V> with_c1_joint(const Path<V>& path, std::size_t index, Keep keep = Keep::neither);

} // namespace curvet
