#pragma once

#include "curvet/curves/point.hpp"
#include "curvet/scene/image.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

enum class Status : std::uint8_t { pass, fail, skip };

[[nodiscard]] inline std::string_view name(Status status) {
    return std::array<std::string_view, 3>{"pass", "fail", "skip"}.at(static_cast<std::size_t>(status));
}

[[nodiscard]] inline Status status_of(bool passed) { return passed ? Status::pass : Status::fail; }

struct Check {
    std::string name;
    Status status = Status::fail;
    std::string detail;
};

struct Figure {
    std::string caption;
    Image image;
};

/// Errors at evenly spaced x, beside their limit.
struct Plot {
    std::string title;
    std::string x_label;
    Vec2 x_range{0.0};
    std::vector<double> errors{};
    double limit = 0;
};

/// The checks of one input, or of one aspect of a driver.
struct Subject {
    std::string name;
    std::vector<Check> checks{};
    std::vector<Figure> figures{};
    std::vector<Plot> plots{};
    double severity = 0; ///< The largest share of its limit that an error takes.

    [[nodiscard]] std::size_t count(Status status) const {
        return static_cast<std::size_t>(std::ranges::count(checks, status, &Check::status));
    }
};

struct Report {
    std::string device; ///< With its driver.
    std::vector<Subject> subjects{};

    [[nodiscard]] std::size_t count(Status status) const {
        std::size_t sum = 0;
        for (const Subject& subject : subjects) {
            sum += subject.count(status);
        }
        return sum;
    }
};

} // namespace curvet
