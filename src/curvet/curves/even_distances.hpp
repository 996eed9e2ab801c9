#pragma once

#include <cmath>
#include <cstddef>
#include <stdexcept>

namespace curvet {

/// Evenly spaced distances from 0 to a length, both included.
class EvenDistances {
public:
    /// Throws std::invalid_argument for fewer than two.
    [[nodiscard]] static EvenDistances by_count(double length, std::size_t count) {
        if (count < 2) {
            throw std::invalid_argument("it takes two samples to include both ends");
        }
        return {length, length / static_cast<double>(count - 1), count};
    }

    /// The multiples of `spacing`, then the end: only the last step may be shorter. No length gives one distance.
    /// Throws std::invalid_argument unless the spacing is above 0 and gives at most 1e15 steps.
    [[nodiscard]] static EvenDistances by_spacing(double length, double spacing) {
        if (!(spacing > 0 && std::isfinite(spacing) && length / spacing <= 1e15)) {
            throw std::invalid_argument("the spacing must be above 0, and at least 1e-15 of the length");
        }
        // A multiple that misses the end only by the error of the length is the end.
        return {length, spacing, static_cast<std::size_t>(std::ceil(length / spacing * (1 - 1e-11))) + 1};
    }

    [[nodiscard]] std::size_t size() const { return count_; }

    [[nodiscard]] double operator[](std::size_t index) const {
        return index + 1 < count_ ? step_ * static_cast<double>(index) : length_;
    }

private:
    EvenDistances(double length, double step, std::size_t count) : length_(length), step_(step), count_(count) {}

    double length_;
    double step_;
    std::size_t count_;
};

} // namespace curvet
