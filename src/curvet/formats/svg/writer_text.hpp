#pragma once

#include "curvet/scene/shape.hpp"

#include <span>
#include <string>
#include <string_view>

// Values as SVG attributes. Each starts with a space, and is empty where the default says the same.
namespace curvet::svg_writer {

template <class Enum> [[nodiscard]] std::string_view name_of(Enum value, std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

[[nodiscard]] std::string transform_attribute(const Affine& transform, std::string_view name = "transform");

/// x, y, width and height.
[[nodiscard]] std::string box_attributes(const Box2& box);

[[nodiscard]] std::string opacity_attribute(std::string_view name, float opacity);

/// Without its alpha.
[[nodiscard]] std::string color_text(Color color);

/// `d`, with `origin` taken off every point.
[[nodiscard]] std::string data_attribute(std::span<const Path3> subpaths, Vec2 origin);

/// All but the stroke's paint. Its width must not vary.
[[nodiscard]] std::string pen_attributes(const Stroke& stroke);

} // namespace curvet::svg_writer
