#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace curvet {

/// The modes of CSS Compositing and Blending. Each mixes the colours, and then lays the source over the backdrop.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity
};

inline constexpr std::array<std::string_view, 16> blend_names{
    "normal",     "multiply",   "screen",     "overlay",   "darken", "lighten",    "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue",    "saturation", "color",       "luminosity"};

} // namespace curvet
