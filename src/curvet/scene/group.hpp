#pragma once

#include "curvet/scene/filter.hpp"
#include "curvet/scene/shape.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// Luminance is 0.2125 r + 0.7154 g + 0.0721 b of the premultiplied sRGB values.
enum class MaskKind : std::uint8_t { alpha, luminance };
inline constexpr std::array<std::string_view, 2> mask_kind_names{"alpha", "luminance"};

/// Artwork whose picture says how much of a group shows. A clip path is an alpha mask of opaque fills.
struct Mask {
    Shared<Artwork> art{};
    MaskKind kind = MaskKind::alpha;
    Affine transform{}; ///< From the artwork into the scene.

    bool operator==(const Mask&) const = default;
};

/// Consecutive shapes that are drawn on a transparent layer of their own. The layer is filtered, masked, faded, and
/// blended with what lies behind it in its own parent. The scene's background is no part of that.
struct Group {
    std::size_t first = 0;
    std::size_t count = 1; ///< At least one.
    float opacity = 1;
    Blend blend = Blend::normal;
    std::vector<Mask> masks{};
    Shared<Filter> filter{};

    bool operator==(const Group&) const = default;
};

/// The content of a mask or pattern. Its members are as in Scene, and take its place where they speak of the scene.
struct Artwork {
    std::vector<Shape> shapes{};
    std::vector<Group> groups{};

    bool operator==(const Artwork&) const = default;
};

/// The mask that keeps the inside of a path.
template <Point V> [[nodiscard]] Mask clip(const Path<V>& path, FillRule rule = FillRule::nonzero) {
    return {.art = share(Artwork{.shapes = {filled(path, {.rule = rule})}})};
}

} // namespace curvet
