#pragma once

#include "curvet/curves/cubic.hpp"

#include <optional>
#include <vector>

namespace curvet {

/// Where two segments meet, as a value of t on each.
struct Contact {
    double first = 0;
    double second = 0;
    bool overlap = false;
};

/// One contact for each place where the segments come within `slack`, and one for each end of a stretch that they
/// share. A contact at an end of both may be given twice.
template <Point V> [[nodiscard]] std::vector<Contact> contacts(const Cubic<V>& a, const Cubic<V>& b, double slack);

/// Where a segment crosses itself. At a cusp the two values may be all but equal.
template <Point V> [[nodiscard]] std::optional<Contact> loop_contact(const Cubic<V>& cubic, double slack);

} // namespace curvet
