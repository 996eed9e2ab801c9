#pragma once

#include "curvet/road/road.hpp"

#include <span>

namespace curvet {

enum class ColorBy : std::uint8_t { curvature, grade, speed };
inline constexpr std::array<std::string_view, 3> color_by_names{"curvature", "grade", "speed"};

/// The least number of 1, 2 or 5 times a power of ten that is no less than this positive one.
[[nodiscard]] double round_number_above(double value);

/// Colours for something that varies along roads, over a range that suits them.
class ColorScale {
public:
    struct Tick {
        double share = 0; ///< Of the way along the scale.
        std::string label;
    };

    ColorScale(ColorBy quantity, std::span<const Road* const> roads);

    [[nodiscard]] Color operator()(const RoadPoint& point) const { return at(share_of(value_of(point))); }

    /// For a legend.
    [[nodiscard]] Color at(double share) const;
    [[nodiscard]] std::string_view title() const;
    [[nodiscard]] std::vector<Tick> ticks() const;

private:
    /// The radius, the grade in per cent, or the safe speed.
    [[nodiscard]] double value_of(const RoadPoint& point) const;
    [[nodiscard]] double share_of(double value) const;

    ColorBy quantity_;
    double low_ = 0;
    double high_ = 1;
};

} // namespace curvet
