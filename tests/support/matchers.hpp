#pragma once

#include "curvet/curves/cubic.hpp"
#include "curvet/scene/errors.hpp"

#include <gmock/gmock.h>

#include <ostream>
#include <string>

namespace glm {

template <length_t Length, class T> std::ostream& operator<<(std::ostream& out, const vec<Length, T>& vector) {
    for (length_t i = 0; i < Length; ++i) {
        out << (i == 0 ? "(" : ", ") << +vector[i];
    }
    return out << ")";
}

} // namespace glm

namespace curvet::test {

template <Point V> testing::AssertionResult near(V actual, V expected, double tolerance = 1e-12) {
    return testing::AssertionResult{glm::distance(actual, expected) <= tolerance} << actual << " against " << expected;
}

template <Point V>
testing::AssertionResult near(const Cubic<V>& actual, const Cubic<V>& expected, double tolerance = 1e-12) {
    for (std::size_t i = 0; i < actual.points.size(); ++i) {
        if (testing::AssertionResult result = near(actual.points[i], expected.points[i], tolerance); !result) {
            return result << " at control point " << i;
        }
    }
    return testing::AssertionSuccess();
}

/// The message of the InputError that `work` throws.
template <class Work> std::string complaint(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

} // namespace curvet::test
