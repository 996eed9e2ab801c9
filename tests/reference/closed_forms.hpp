#pragma once

#include "curvet/reference/render.hpp"
#include "support/matchers.hpp"

#include <functional>

namespace curvet::test {

inline constexpr Color red{1, 0, 0, 1};
inline constexpr Color blue{0, 0, 1, 1};

/// A box that no test's picture reaches the end of.
inline constexpr Box2 everywhere{Vec2{-1e4}, Vec2{1e4}};

/// From 0 to 1.
inline glm::dvec4 premultiplied(Rgba8 pixel) {
    const glm::dvec4 straight = glm::dvec4{pixel} / 255.0;
    return {glm::dvec3{straight} * straight.a, straight.a};
}

/// Every pixel has the premultiplied colour that `truth` gives for its centre. Rounding to bytes takes up to 1/255.
inline testing::AssertionResult shows(const Image& image, const std::function<glm::dvec4(Vec2)>& truth,
                                      double tolerance = 1.0 / 255) {
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const glm::dvec4 actual = premultiplied(image.at(x, y));
            const glm::dvec4 expected = truth({x + 0.5, y + 0.5});
            if (!glm::all(glm::lessThanEqual(glm::abs(actual - expected), glm::dvec4{tolerance}))) {
                return testing::AssertionFailure() << actual << " against " << expected << " at " << x << ", " << y;
            }
        }
    }
    return testing::AssertionSuccess();
}

inline testing::AssertionResult shows(const Scene& scene, const std::function<glm::dvec4(Vec2)>& truth,
                                      double tolerance = 1.0 / 255) {
    return shows(reference::render(scene), truth, tolerance);
}

inline testing::AssertionResult shows(const Scene& scene, glm::dvec4 color) {
    return shows(scene, [&](Vec2) { return color; });
}

inline glm::dvec4 ink(double alpha) { return {0, 0, 0, alpha}; }
inline glm::dvec4 grey(double value) { return {value, value, value, 1}; }

/// The share of the pixel around `centre` that a box covers.
inline double box_coverage(const Box2& box, Vec2 centre) {
    const Vec2 overlap = glm::max(glm::min(box.max, centre + 0.5) - glm::max(box.min, centre - 0.5), 0.0);
    return overlap.x * overlap.y;
}

} // namespace curvet::test
