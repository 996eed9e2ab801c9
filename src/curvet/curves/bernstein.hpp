#pragma once

#include "curvet/curves/point.hpp"

#include <cstddef>
#include <utility>
#include <vector>

// Polynomials of any degree over [0, 1], as their coefficients in the Bernstein basis. There must be at least one.
namespace curvet::bernstein {

/// The values at t of the degree + 1 basis polynomials. They sum to 1.
[[nodiscard]] std::vector<double> basis(std::size_t degree, double t);

/// One level of de Casteljau's construction, which leaves one coefficient fewer.
template <class T> void reduce(std::vector<T>& coefficients, double t) {
    for (std::size_t i = 0; i + 1 < coefficients.size(); ++i) {
        coefficients[i] = lerp(coefficients[i], coefficients[i + 1], t);
    }
    coefficients.pop_back();
}

template <class T> [[nodiscard]] T evaluate(std::vector<T> coefficients, double t) {
    while (coefficients.size() > 1) {
        reduce(coefficients, t);
    }
    return coefficients.front();
}

/// The parts before and after t, which are the two sides of de Casteljau's triangle.
template <class T> [[nodiscard]] std::pair<std::vector<T>, std::vector<T>> split(std::vector<T> level, double t) {
    std::vector<T> before;
    std::vector<T> after(level.size());
    for (; !level.empty(); reduce(level, t)) {
        before.push_back(level.front());
        after[level.size() - 1] = level.back();
    }
    return {std::move(before), std::move(after)};
}

/// One degree lower. The derivative of a constant is the constant zero.
template <class T> [[nodiscard]] std::vector<T> derivative(const std::vector<T>& coefficients) {
    const std::size_t degree = coefficients.size() - 1;
    std::vector<T> result(degree > 0 ? degree : 1, T{0.0});
    for (std::size_t i = 0; i < degree; ++i) {
        result[i] = (coefficients[i + 1] - coefficients[i]) * static_cast<double>(degree);
    }
    return result;
}

/// The cross product of two polynomial vectors.
[[nodiscard]] std::vector<Vec3> cross_product(const std::vector<Vec3>& a, const std::vector<Vec3>& b);

/// Where the polynomial changes sign in (0, 1), in rising order.
[[nodiscard]] std::vector<double> sign_changes(const std::vector<double>& coefficients);

} // namespace curvet::bernstein
