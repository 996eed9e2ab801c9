#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace curvet {

/// Coefficients in rising powers.
template <std::size_t Degree> struct Polynomial {
    std::array<double, Degree + 1> coefficients{};

    [[nodiscard]] double operator()(double t) const {
        double value = coefficients[Degree];
        for (std::size_t power = Degree; power > 0; --power) {
            value = value * t + coefficients[power - 1];
        }
        return value;
    }

    [[nodiscard]] auto derivative() const {
        Polynomial<Degree - 1> result;
        for (std::size_t power = 1; power <= Degree; ++power) {
            result.coefficients[power - 1] = coefficients[power] * static_cast<double>(power);
        }
        return result;
    }

    void add(const Polynomial& other, double factor = 1) {
        for (std::size_t power = 0; power <= Degree; ++power) {
            coefficients[power] += other.coefficients[power] * factor;
        }
    }
};

template <std::size_t A, std::size_t B>
[[nodiscard]] Polynomial<A + B> operator*(const Polynomial<A>& a, const Polynomial<B>& b) {
    Polynomial<A + B> product;
    for (std::size_t i = 0; i <= A; ++i) {
        for (std::size_t j = 0; j <= B; ++j) {
            product.coefficients[i + j] += a.coefficients[i] * b.coefficients[j];
        }
    }
    return product;
}

/// The quadratic whose Bernstein coefficients are a, b and c.
[[nodiscard]] inline Polynomial<2> bernstein_quadratic(double a, double b, double c) {
    return {{a, 2 * (b - a), (a - b) + (c - b)}};
}

/// Up to `Capacity` parameters, in rising order.
template <std::size_t Capacity> class Roots {
public:
    void push_back(double t) { values_[size_++] = t; }
    [[nodiscard]] const double* begin() const { return values_.data(); }
    [[nodiscard]] const double* end() const { return values_.data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::array<double, Capacity> values_{};
    std::size_t size_ = 0;
};

struct Bracket {
    double negative = 0; ///< Where the function is below zero.
    double positive = 0;
};

/// The root of `value` inside the bracket, to about `accuracy` in t: Newton's method, with bisection wherever a step
/// would leave the bracket.
template <class Value, class Slope>
[[nodiscard]] double bracketed_root(const Value& value, const Slope& slope, Bracket bracket, double accuracy) {
    double t = (bracket.negative + bracket.positive) / 2;
    for (int iteration = 0; iteration < 100; ++iteration) {
        const double residual = value(t);
        (residual < 0 ? bracket.negative : bracket.positive) = t;
        double next = residual == 0 ? t : t - residual / slope(t);
        if (!((next - bracket.negative) * (next - bracket.positive) <= 0)) {
            next = (bracket.negative + bracket.positive) / 2;
        }
        if (std::abs(next - t) <= accuracy) {
            return next;
        }
        t = next;
    }
    return t;
}

/// Where the polynomial changes sign in (0, 1). Between the sign changes of its derivative it has at most one.
template <std::size_t Degree> [[nodiscard]] Roots<Degree> sign_changes(const Polynomial<Degree>& polynomial) {
    Roots<Degree> roots;
    if constexpr (Degree > 0) {
        const auto slope = polynomial.derivative();
        double from = 0;
        double from_value = polynomial(0);
        const auto search_up_to = [&](double to) {
            const double value = polynomial(to);
            if (value == 0) {
                return; // Whether the sign changes here shows at the next stop.
            }
            if (from_value != 0 && (value < 0) != (from_value < 0)) {
                const Bracket bracket = value < 0 ? Bracket{to, from} : Bracket{from, to};
                roots.push_back(bracketed_root(polynomial, slope, bracket, 1e-15));
            }
            from = to;
            from_value = value;
        };
        for (const double turn : sign_changes(slope)) {
            search_up_to(turn);
        }
        search_up_to(1);
    }
    return roots;
}

} // namespace curvet
