#pragma once

#include "curvet/curves/point.hpp"
#include "curvet/scene/color.hpp"
#include "curvet/scene/errors.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace curvet {

/// A value along a path: one for all of it, or several, spread evenly over its segments and blended linearly in t.
/// With one value for each point of a spline, each lands on its point. On a closed path the last blends into the
/// first.
template <class T> class Profile {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): `.width = 12` should read as it does.
    Profile(T constant) : first_(constant) {}
    Profile(std::initializer_list<T> values) : Profile(std::span<const T>{values}) {}

    /// Throws InputError if there are no values.
    explicit Profile(std::span<const T> values) {
        if (values.empty()) {
            throw InputError("a profile needs at least one value");
        }
        first_ = values.front();
        if (std::ranges::any_of(values, [&](const T& value) { return value != first_; })) {
            all_.assign(values.begin(), values.end());
        }
    }

    [[nodiscard]] bool varies() const { return !all_.empty(); }
    [[nodiscard]] std::span<const T> values() const { return varies() ? all_ : std::span<const T>{&first_, 1}; }

    /// How many linear stretches make up the profile; 0 if it is constant.
    [[nodiscard]] std::size_t stretches(bool closed) const { return varies() ? all_.size() - (closed ? 0 : 1) : 0; }

    /// The value at a path's `progress`.
    [[nodiscard]] T at(double progress, bool closed) const {
        if (!varies()) {
            return first_;
        }
        const double position = progress * static_cast<double>(stretches(closed));
        const std::size_t index = std::min(static_cast<std::size_t>(position), stretches(closed) - 1);
        return lerp(all_[index], all_[(index + 1) % all_.size()], position - static_cast<double>(index));
    }

    bool operator==(const Profile&) const = default;

private:
    T first_{};
    std::vector<T> all_;
};

} // namespace curvet
