#include "curvet/formats/css_color.hpp"

#include "curvet/formats/color_names.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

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

Color from_hsl(double degrees, double saturation, double lightness, float alpha) {
    const double chroma = std::clamp(saturation, 0.0, 1.0) * std::min(lightness, 1 - lightness);
    const auto component = [&](double centre) {
        const double away = std::abs(std::remainder(degrees - centre, 360));
        return channel(lightness + chroma * std::clamp((90 - away) / 30, -1.0, 1.0));
    };
    return {component(0), component(120), component(240), alpha};
}

std::optional<Color> from_function(std::string_view text) {
    const std::string_view name = take_until(text, '(');
    const bool hsl = name == "hsl" || name == "hsla";
    if ((!hsl && name != "rgb" && name != "rgba") || !text.ends_with(')')) {
        return {};
    }
    text.remove_suffix(1);
    const std::array<double, 4> full = hsl ? std::array{1.0, 100.0, 100.0, 1.0} : std::array{255.0, 255.0, 255.0, 1.0};
    std::array<double, 4> values{0, 0, 0, 1};
    std::size_t count = 0;
    for (; !(text = trim(text, " \t\r\n,/")).empty(); ++count) {
        const std::optional<double> number = take_number(text);
        if (!number || count == values.size()) {
            return {};
        }
        const bool percent = text.starts_with('%');
        text.remove_prefix(percent ? 1 : 0);
        text.remove_prefix(hsl && count == 0 && text.starts_with("deg") ? 3 : 0);
        values.at(count) = *number / (percent ? 100 : full.at(count));
    }
    if (count < 3) {
        return {};
    }
    return hsl ? from_hsl(values[0], values[1], std::clamp(values[2], 0.0, 1.0), channel(values[3]))
               : Color{channel(values[0]), channel(values[1]), channel(values[2]), channel(values[3])};
}

} // namespace

Color parse_color(std::string_view text) {
    const std::string lower = lower_case(trim(text));
    std::optional<Color> color;
    if (lower.starts_with('#')) {
        color = from_hex(std::string_view{lower}.substr(1));
    } else if (lower.ends_with(')')) {
        color = from_function(lower);
    } else if (const auto* named = std::ranges::find(named_colors, lower, &NamedColor::name);
               named != named_colors.end()) {
        color = from_hex(named->hex);
    }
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
