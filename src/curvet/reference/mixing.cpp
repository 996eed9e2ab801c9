#include "curvet/reference/mixing.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::reference {
namespace {

/// Under this alpha the colour is mostly rounding, which a filter must not make visible.
constexpr float faintest = 1e-4F;

glm::vec3 straight_rgb(glm::vec4 color) {
    return color.a > faintest ? glm::clamp(glm::vec3{color} / color.a, 0.0F, 1.0F) : glm::vec3{0};
}

float least(glm::vec3 color) { return std::min({color.r, color.g, color.b}); }
float most(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }
float luminosity(glm::vec3 color) { return glm::dot(color, {0.3F, 0.59F, 0.11F}); }
float saturation(glm::vec3 color) { return most(color) - least(color); }

/// What does not fit between 0 and 1 is drawn towards the grey of the same luminosity.
glm::vec3 with_luminosity(glm::vec3 color, float wanted) {
    const glm::vec3 from_grey = color - luminosity(color);
    float share = 1;
    if (least(from_grey) < 0) {
        share = std::min(share, wanted / -least(from_grey));
    }
    if (most(from_grey) > 0) {
        share = std::min(share, (1 - wanted) / most(from_grey));
    }
    return wanted + from_grey * std::max(share, 0.0F);
}

/// A grey has no hue to keep, and neither has one that rounding has tinted.
glm::vec3 with_saturation(glm::vec3 color, float wanted) {
    return saturation(color) > faintest ? (color - least(color)) * (wanted / saturation(color)) : glm::vec3{0};
}

float hard_light(float source, float backdrop) {
    return source <= 0.5F ? 2 * source * backdrop : 1 - 2 * (1 - source) * (1 - backdrop);
}

float soft_light(float source, float backdrop) {
    if (source <= 0.5F) {
        return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop);
    }
    const float lit = backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : std::sqrt(backdrop);
    return backdrop + (2 * source - 1) * (lit - backdrop);
}

/// It jumps where the backdrop leaves 0, so rounding must not count as leaving.
float dodge(float source, float backdrop) {
    if (backdrop <= faintest) {
        return 0;
    }
    return backdrop >= 1 - source ? 1 : backdrop / (1 - source);
}

float blended_channel(Blend mode, float source, float backdrop) {
    switch (mode) {
    case Blend::multiply:
        return source * backdrop;
    case Blend::screen:
        return source + backdrop - source * backdrop;
    case Blend::overlay:
        return hard_light(backdrop, source); // NOLINT(readability-suspicious-call-argument): that is its definition.
    case Blend::darken:
        return std::min(source, backdrop);
    case Blend::lighten:
        return std::max(source, backdrop);
    case Blend::color_dodge:
        return dodge(source, backdrop);
    case Blend::color_burn:
        return 1 - dodge(1 - source, 1 - backdrop);
    case Blend::hard_light:
        return hard_light(source, backdrop);
    case Blend::soft_light:
        return soft_light(source, backdrop);
    case Blend::difference:
        return std::abs(source - backdrop);
    case Blend::exclusion:
        return source + backdrop - 2 * source * backdrop;
    default:
        return source;
    }
}

glm::vec3 blended(Blend mode, glm::vec3 source, glm::vec3 backdrop) {
    switch (mode) {
    case Blend::hue:
        return with_luminosity(with_saturation(source, saturation(backdrop)), luminosity(backdrop));
    case Blend::saturation:
        return with_luminosity(with_saturation(backdrop, saturation(source)), luminosity(backdrop));
    case Blend::color:
        return with_luminosity(source, luminosity(backdrop));
    case Blend::luminosity:
        return with_luminosity(backdrop, luminosity(source));
    default:
        return {blended_channel(mode, source.r, backdrop.r), blended_channel(mode, source.g, backdrop.g),
                blended_channel(mode, source.b, backdrop.b)};
    }
}

template <class Curve> glm::vec4 through(const Curve& curve, glm::vec4 color) {
    const glm::vec3 straight = straight_rgb(color);
    return from_straight({curve(straight.r), curve(straight.g), curve(straight.b), color.a});
}

} // namespace

glm::vec4 mixed(Blend mode, glm::vec4 source, glm::vec4 backdrop) {
    const float both = source.a * backdrop.a;
    if (mode == Blend::normal || both == 0) {
        return over(source, backdrop);
    }
    return source * (1 - backdrop.a) + backdrop * (1 - source.a) +
           glm::vec4{blended(mode, straight_rgb(source), straight_rgb(backdrop)), 1} * both;
}

glm::vec4 mixed(Composite mode, glm::vec4 source, glm::vec4 backdrop) {
    switch (mode) {
    case Composite::in:
        return source * backdrop.a;
    case Composite::out:
        return source * (1 - backdrop.a);
    case Composite::atop:
        return source * backdrop.a + backdrop * (1 - source.a);
    case Composite::exclusive_or:
        return source * (1 - backdrop.a) + backdrop * (1 - source.a);
    default:
        return over(source, backdrop);
    }
}

glm::vec4 mixed(const Arithmetic& arithmetic, glm::vec4 first, glm::vec4 second) {
    const auto& k = arithmetic.k;
    const glm::vec4 sum = glm::clamp(k[0] * first * second + k[1] * first + k[2] * second + k[3], 0.0F, 1.0F);
    return glm::min(sum, sum.a);
}

glm::vec4 transformed(const ColorMatrix& matrix, glm::vec4 color) {
    const glm::vec4 straight{straight_rgb(color), color.a};
    const auto row = [&, &m = matrix.rows](std::size_t first) {
        return glm::dot(straight, {m[first], m[first + 1], m[first + 2], m[first + 3]}) + m[first + 4];
    };
    return from_straight({row(0), row(5), row(10), row(15)});
}

glm::vec4 linear_from_srgb(glm::vec4 color) {
    return through([](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); }, color);
}

glm::vec4 srgb_from_linear(glm::vec4 color) {
    return through([](float c) { return c <= 0.0031308F ? c * 12.92F : 1.055F * std::pow(c, 1 / 2.4F) - 0.055F; },
                   color);
}

} // namespace curvet::reference
