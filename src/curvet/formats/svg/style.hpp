#pragma once

#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/affine.hpp"
#include "curvet/scene/stroke.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace curvet::svg {

struct Paint {
    enum class Kind : std::uint8_t { none, color, current_color, server };
    Kind kind = Kind::none;
    Color color = black;
    float opacity = 1;
};

/// The properties that children inherit.
struct Style {
    Paint fill{.kind = Paint::Kind::color};
    Paint stroke_paint{};
    Stroke stroke{};
    Color current_color = black;
    double font_size = 16;
    bool visible = true;
    std::array<bool, 3> markers{}; ///< At the start, in the middle and at the end.

    [[nodiscard]] Color resolve(const Paint& paint) const;
};

/// An element's computed properties.
struct Properties {
    Style style;
    Affine transform{};
    float opacity = 1;
    bool displayed = true;
    std::vector<std::string> unsupported{}; ///< The names of properties that change its look and are not drawn.
};

/// From presentation attributes and the `style` attribute, which wins. Throws InputError.
[[nodiscard]] Properties properties_of(const Element& element, const Style& inherited, Vec2 viewport);

} // namespace curvet::svg
