#pragma once

#include "curvet/scene/affine.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace curvet::svg {

// The syntax of numbers and lengths. What is not valid gives nothing, so that it can be ignored as browsers do.

/// Reads numbers and letters that are separated by blanks and commas, or by nothing where that is clear.
/// After a read has failed, it stays failed and at its end.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) { skip_separators(); }

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool at_number() const;
    [[nodiscard]] double number();
    [[nodiscard]] Vec2 point();
    [[nodiscard]] bool flag() { return letter("01") == '1'; }

    /// One of `allowed`.
    [[nodiscard]] char letter(std::string_view allowed);

private:
    void skip_separators();
    void fail();

    std::string_view rest_;
    bool failed_ = false;
};

/// So many user units, plus a share of something that is known only where the length is used.
struct Length {
    double fixed = 0;
    double share = 0;

    [[nodiscard]] double of(double whole) const { return fixed + share * whole; }
    [[nodiscard]] bool negative() const { return fixed <= 0 && share <= 0 && fixed + share < 0; }

    bool operator==(const Length&) const = default;
};

/// A point or size, whose shares are of the width and the height of `whole`.
[[nodiscard]] inline Vec2 resolved(Length x, Length y, Vec2 whole) { return {x.of(whole.x), y.of(whole.y)}; }

/// The sizes of relative units.
struct Units {
    double font_size = 16;
    double root_font_size = 16;
    Vec2 canvas{0.0};
};

/// A number with any CSS unit or none, a percentage, or calc() of those.
[[nodiscard]] std::optional<Length> parse_length(std::string_view text, const Units& units);

/// A number or a percentage of 1.
[[nodiscard]] std::optional<double> parse_fraction(std::string_view text);

/// Empty if any is not valid.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text);

/// The length that percentages are of when they are neither horizontal nor vertical.
[[nodiscard]] inline double normalised_diagonal(Vec2 viewport) { return std::sqrt(glm::dot(viewport, viewport) / 2); }

} // namespace curvet::svg
