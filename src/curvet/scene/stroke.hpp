#pragma once

#include "curvet/scene/profile.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace curvet {

enum class Cap : std::uint8_t { butt, round, square };
enum class Join : std::uint8_t { miter, round, bevel };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> cap_names{"butt", "round", "square"};
inline constexpr std::array<std::string_view, 3> join_names{"miter", "round", "bevel"};

/// The shape of a stroke, as in SVG 2. Lengths are in the path's own units.
struct Stroke {
    Profile<double> width = 1.0; ///< 0 draws nothing.
    Cap cap = Cap::butt;
    Join join = Join::miter;
    double miter_limit = 4;
    std::vector<double> dash{}; ///< Drawn and skipped lengths in turn. An odd count is repeated.
    double dash_offset = 0;
    /// One pixel wide under every transform and zoom, with round caps and joins. Overrides those three.
    bool hairline = false;

    [[nodiscard]] double max_width() const { return std::ranges::max(width.values()); }

    /// The dash lengths with an even count; empty for a solid stroke.
    [[nodiscard]] std::vector<double> dash_pattern() const {
        std::vector<double> pattern;
        if (std::ranges::any_of(dash, [](double length) { return length > 0; })) {
            for (std::size_t i = 0; i < dash.size() * (dash.size() % 2 + 1); ++i) {
                pattern.push_back(dash[i % dash.size()]);
            }
        }
        return pattern;
    }

    /// How far ink can lie from the path, in half-widths.
    [[nodiscard]] double reach() const {
        return std::max(cap == Cap::square ? 1.5 : 1.0, join == Join::miter ? miter_limit : 1.0);
    }

    bool operator==(const Stroke&) const = default;
};

/// Throws InputError if a path would need too many dashes near the picture.
void check_dash_count(double count);

} // namespace curvet
