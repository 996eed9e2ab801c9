#pragma once

#include "curvet/scene/affine.hpp"
#include "curvet/scene/color.hpp"
#include "curvet/scene/image.hpp"
#include "curvet/scene/shared.hpp"

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace curvet {

struct Artwork;

/// What a gradient does outside 0 to 1.
enum class Spread : std::uint8_t { pad, reflect, repeat };
inline constexpr std::array<std::string_view, 3> spread_names{"pad", "reflect", "repeat"};

struct Stop {
    double offset = 0; ///< From 0 to 1.
    Color color;

    bool operator==(const Stop&) const = default;
};

/// Colours along t, blended with straight alpha. A change that would take less than a pixel, as between two stops at
/// one offset or where a gradient repeats, is widened about its middle to the length of t's gradient in pixels.
struct Ramp {
    std::vector<Stop> stops{}; ///< At least one, in order.
    Spread spread = Spread::pad;

    bool operator==(const Ramp&) const = default;
};

/// t is 0 at `from` and 1 at `to`. If they are equal, all is the last stop's colour.
struct LinearGradient {
    Vec2 from{0.0};
    Vec2 to{1, 0};
    Ramp ramp{};

    bool operator==(const LinearGradient&) const = default;
};

struct Circle {
    Vec2 centre{0.0};
    double radius = 0;

    bool operator==(const Circle&) const = default;
};

/// A circle moves and grows linearly from `from` at t = 0 to `to` at t = 1. A point takes the largest t whose circle
/// passes through it with a radius that is not negative, and is transparent if there is none.
struct RadialGradient {
    Circle from{};
    Circle to{.radius = 1};
    Ramp ramp{};

    bool operator==(const RadialGradient&) const = default;
};

/// The tile from (0, 0) to `size`, repeated without end. Artwork outside the tile is cut off.
struct Pattern {
    Shared<Artwork> art{};
    Vec2 size{1.0};
    Affine view{}; ///< From the artwork to the tile.

    bool operator==(const Pattern&) const = default;
};

/// An image whose pixels are unit squares from (0, 0), and whose border pixels go on without end. Enlarged, it is
/// interpolated between pixel centres; reduced, it is averaged. Both work on premultiplied colour.
struct Bitmap {
    Shared<Image> image{};
    bool smooth = true; ///< Otherwise enlarged pixels stay squares, with anti-aliased edges.

    /// How much of the interpolation along each axis is Mitchell and Netravali's cubic rather than linear, if a pixel
    /// of the picture spans `footprint`. Linear is exact at the image's own size, but shows creases when enlarged.
    [[nodiscard]] Vec2 cubic_share(Vec2 footprint) const {
        return smooth ? glm::clamp(2.0 - 2.0 * footprint, 0.0, 1.0) : Vec2{0.0};
    }

    bool operator==(const Bitmap&) const = default;
};

/// Colour that varies over the plane.
struct Paint {
    std::variant<LinearGradient, RadialGradient, Pattern, Bitmap> source;
    Affine transform{}; ///< Into the coordinates of the shape's paths. Without an inverse it paints nothing.

    bool operator==(const Paint&) const = default;
};

} // namespace curvet
