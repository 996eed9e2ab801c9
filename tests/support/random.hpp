#pragma once

#include "curvet/curves/point.hpp"

#include <cmath>
#include <cstdint>
#include <random>

namespace curvet::test {

/// The same numbers from the same seed on every standard library, which the distributions do not promise.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32); }
    double log_between(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool chance(double probability) { return between(0, 1) < probability; }

    template <Point V = Vec2> V point(double low, double high) {
        V result{0.0};
        for (int axis = 0; axis < V::length(); ++axis) {
            result[axis] = between(low, high);
        }
        return result;
    }

private:
    std::mt19937 engine_;
};

} // namespace curvet::test
