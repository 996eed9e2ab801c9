#include "curvet/formats/css_color.hpp"

#include "curvet/curves/point.hpp"
#include "curvet/formats/color_names.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace curvet {
namespace {

float channel(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

std::optional<Color> from_hex(std::string_view digits) {
    constexpr std::string_view hex = "0123456789abcdef";
    const std::size_t count = digits.size();
    if ((count != 3 && count != 4 && count != 6 && count != 8) ||
        digits.find_first_not_of(hex) != std::string_view::npos) {
        return {};
    }
    const std::size_t width = count <= 4 ? 1 : 2;
    const auto at = [&](std::size_t i) {
        const std::size_t byte = 16 * hex.find(digits[i * width]) + hex.find(digits[i * width + width - 1]);
        return channel(static_cast<double>(byte) / 255);
    };
    return Color{at(0), at(1), at(2), count == 4 * width ? at(3) : 1};
}

/// Each converts from its function's three numbers to sRGB values.
Vec3 from_rgb(Vec3 levels) { return levels / 255.0; }
Vec3 from_srgb(Vec3 values) { return values; }

Vec3 from_hsl(Vec3 hsl) {
    const double lightness = std::clamp(hsl.z / 100, 0.0, 1.0);
    const double chroma = std::clamp(hsl.y / 100, 0.0, 1.0) * std::min(lightness, 1 - lightness);
    const auto component = [&](double centre) {
        const double away = std::abs(std::remainder(hsl.x - centre, 360));
        return lightness + chroma * std::clamp((90 - away) / 30, -1.0, 1.0);
    };
    return {component(0), component(120), component(240)};
}

Vec3 from_hwb(Vec3 hwb) {
    const Vec2 grey = glm::max(Vec2{hwb.y, hwb.z}, 0.0) / std::max(hwb.y + hwb.z, 100.0);
    return from_hsl({hwb.x, 100, 50}) * (1 - grey.x - grey.y) + grey.x;
}

Vec3 from_linear(Vec3 light) { return glm::convertLinearToSRGB(glm::clamp(light, 0.0, 1.0), 2.4); }

// A row vector times a matrix takes the matrix's numbers row by row.
Vec3 from_display_p3(Vec3 values) {
    const glm::dmat3 to_srgb{1.224940, -0.224940, 0, -0.042057, 1.042057, 0, -0.019638, -0.078636, 1.098274};
    return from_linear(glm::convertSRGBToLinear(glm::max(values, 0.0)) * to_srgb);
}

Vec3 from_lab(Vec3 lab) {
    const Vec3 d50_white{0.964296, 1, 0.825105};
    // NOLINTNEXTLINE(modernize-use-std-numbers): one entry happens to lie near the golden ratio.
    const glm::dmat3 to_srgb{3.134136, -1.617386, -0.490662, -0.978795, 1.916254,
                             0.033443, 0.071955,  -0.228977, 1.405386};
    const Vec3 root = (lab.x + 16) / 116 + Vec3{lab.y / 500, 0, -lab.z / 200};
    const Vec3 xyz =
        glm::mix((root * 116.0 - 16.0) * 27.0 / 24389.0, root * root * root, glm::greaterThan(root, Vec3{6.0 / 29}));
    return from_linear(xyz * d50_white * to_srgb);
}

Vec3 from_oklab(Vec3 lab) {
    const glm::dmat3 to_cones{1, 0.396338, 0.215804, 1, -0.105561, -0.063854, 1, -0.089484, -1.291486};
    const glm::dmat3 to_srgb{4.076742,  -3.307712, 0.230970,  -1.268438, 2.609757,
                             -0.341319, -0.004196, -0.703419, 1.707615};
    const Vec3 root = lab * to_cones;
    return from_linear(root * root * root * to_srgb);
}

template <Vec3 (*FromLab)(Vec3)> Vec3 from_polar(Vec3 lch) {
    return FromLab({lch.x, lch.y * std::cos(glm::radians(lch.z)), lch.y * std::sin(glm::radians(lch.z))});
}

struct ColorFunction {
    std::string_view opening;
    Vec3 (*to_srgb)(Vec3);
    std::array<double, 4> full; ///< What 100% is for each number, or 0 for a hue.
};

constexpr auto color_functions = std::to_array<ColorFunction>({
    {"rgb(", from_rgb, {255, 255, 255, 1}},
    {"rgba(", from_rgb, {255, 255, 255, 1}},
    {"hsl(", from_hsl, {0, 100, 100, 1}},
    {"hsla(", from_hsl, {0, 100, 100, 1}},
    {"hwb(", from_hwb, {0, 100, 100, 1}},
    {"lab(", from_lab, {100, 125, 125, 1}},
    {"lch(", from_polar<from_lab>, {100, 150, 0, 1}},
    {"oklab(", from_oklab, {1, 0.4, 0.4, 1}},
    {"oklch(", from_polar<from_oklab>, {1, 0.4, 0, 1}},
    {"color(srgb ", from_srgb, {1, 1, 1, 1}},
    {"color(srgb-linear ", from_linear, {1, 1, 1, 1}},
    {"color(display-p3 ", from_display_p3, {1, 1, 1, 1}},
});

std::optional<double> parse_component(std::string_view word, double full) {
    if (word == "none") {
        return 0;
    }
    if (full == 0) {
        return parse_degrees(word);
    }
    const std::optional<double> number = take_number(word);
    if (number && word == "%") {
        return *number / 100 * full;
    }
    return word.empty() ? number : std::nullopt;
}

std::optional<Color> from_function(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n,/";
    const auto* function = std::ranges::find_if(
        color_functions, [&](const ColorFunction& known) { return text.starts_with(known.opening); });
    if (function == color_functions.end()) {
        return {};
    }
    const bool forbids_mixing = text.starts_with("rgb") && text.find(',') != std::string_view::npos;
    text = text.substr(function->opening.size(), text.size() - function->opening.size() - 1);
    std::array<double, 4> values{0, 0, 0, 1};
    std::size_t count = 0;
    std::size_t percentages = 0;
    for (; !(text = trim(text, separators)).empty(); ++count) {
        const std::string_view word = text.substr(0, text.find_first_of(separators));
        text.remove_prefix(word.size());
        const std::optional<double> value = count < 4 ? parse_component(word, function->full.at(count)) : std::nullopt;
        if (!value) {
            return {};
        }
        values.at(count) = std::clamp(*value, -1e9, 1e9);
        percentages += count < 3 && word.ends_with('%') ? 1U : 0U;
    }
    if (count < 3 || (forbids_mixing && percentages % 3 != 0)) {
        return {};
    }
    const Vec3 rgb = function->to_srgb({values[0], values[1], values[2]});
    return Color{channel(rgb.r), channel(rgb.g), channel(rgb.b), channel(values[3])};
}

} // namespace

std::optional<Color> try_parse_color(std::string_view text) {
    const std::string lower = lower_case(trim(text));
    if (lower.starts_with('#')) {
        return from_hex(std::string_view{lower}.substr(1));
    }
    if (lower.ends_with(')')) {
        return from_function(lower);
    }
    const auto* named = std::ranges::find(named_colors, lower, &NamedColor::name);
    return named == named_colors.end() ? std::nullopt : from_hex(named->hex);
}

Color parse_color(std::string_view text) {
    const std::optional<Color> color = try_parse_color(text);
    if (!color) {
        throw InputError(fmt::format("{} is not a colour; use a CSS name, #rrggbb or rgb(r, g, b)", quote(text)));
    }
    return *color;
}

std::string format_color(Color color) {
    const glm::dvec4 levels = glm::dvec4{color.straight()} * 255.0;
    const auto byte = [](double level) { return std::lround(level); };
    const std::string hex =
        fmt::format("#{:02x}{:02x}{:02x}{:02x}", byte(levels.r), byte(levels.g), byte(levels.b), byte(levels.a));
    if (parse_color(hex) != color) {
        return fmt::format("rgba({:.9g}, {:.9g}, {:.9g}, {})", levels.r, levels.g, levels.b, color.a);
    }
    return color.a == 1 ? hex.substr(0, 7) : hex;
}

} // namespace curvet
