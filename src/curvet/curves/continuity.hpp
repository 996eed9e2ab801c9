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

} // namespace curvet
