#include "curvet/curves/bernstein.hpp"

#include "curvet/curves/polynomial.hpp"

namespace curvet::bernstein {
namespace {

struct Signs {
    int changes = 0;
    double first = 0; ///< The first coefficient that is not zero.
    double last = 0;
};

Signs signs_of(const std::vector<double>& coefficients) {
    Signs signs;
    for (const double value : coefficients) {
        if (value != 0) {
            signs.changes += static_cast<int>(signs.last != 0 && (value < 0) != (signs.last < 0));
            signs.first = signs.first != 0 ? signs.first : value;
            signs.last = value;
        }
    }
    return signs;
}

/// A polynomial changes sign as often as its coefficients do, or an even number of times fewer.
void isolate(const std::vector<double>& part, double from, double to, std::vector<double>& roots) {
    const Signs signs = signs_of(part);
    if (signs.changes > 1 && to - from > 1e-15) {
        const double middle = (from + to) / 2;
        const auto [before, after] = split(part, 0.5);
        isolate(before, from, middle, roots);
        if ((signs_of(before).last < 0) != (signs_of(after).first < 0)) {
            roots.push_back(middle);
        }
        isolate(after, middle, to, roots);
    } else if (signs.changes % 2 == 1) {
        const std::vector<double> slope = derivative(part);
        const double root =
            bracketed_root([&](double t) { return evaluate(part, t); }, [&](double t) { return evaluate(slope, t); },
                           signs.first < 0 ? Bracket{0, 1} : Bracket{1, 0}, 1e-15);
        roots.push_back(lerp(from, to, root));
    }
}

} // namespace

std::vector<double> basis(std::size_t degree, double t) {
    std::vector<double> values(degree + 1);
    values[0] = 1;
    for (std::size_t raised = 1; raised <= degree; ++raised) {
        for (std::size_t i = raised; i > 0; --i) {
            values[i] = values[i] * (1 - t) + values[i - 1] * t;
        }
        values[0] *= 1 - t;
    }
    return values;
}

std::vector<Vec3> cross_product(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    // The basis at one half is the binomial coefficients, scaled so that they cannot overflow.
    const std::vector<double> a_weights = basis(a.size() - 1, 0.5);
    const std::vector<double> b_weights = basis(b.size() - 1, 0.5);
    const std::vector<double> weights = basis(a.size() + b.size() - 2, 0.5);
    std::vector<Vec3> product(weights.size(), Vec3{0.0});
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) {
            product[i + j] += glm::cross(a[i], b[j]) * (a_weights[i] * b_weights[j] / weights[i + j]);
        }
    }
    return product;
}

std::vector<double> sign_changes(const std::vector<double>& coefficients) {
    std::vector<double> roots;
    isolate(coefficients, 0, 1, roots);
    return roots;
}

} // namespace curvet::bernstein
