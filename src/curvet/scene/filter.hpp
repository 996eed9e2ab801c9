#pragma once

#include "curvet/scene/affine.hpp"
#include "curvet/scene/blend.hpp"
#include "curvet/scene/color.hpp"

#include <cstddef>
#include <variant>
#include <vector>

namespace curvet {

// The steps of a filter, as in CSS Filter Effects. Merges, drop shadows and the source's alpha are made from these.

struct Blur {
    Vec2 deviation{0.0}; ///< Of a Gaussian, along the filter's axes.

    bool operator==(const Blur&) const = default;
};

/// A shift by part of a pixel is interpolated linearly.
struct Offset {
    Vec2 shift{0.0};

    bool operator==(const Offset&) const = default;
};

struct Flood {
    Color color = black;

    bool operator==(const Flood&) const = default;
};

/// Four rows of five, which act on straight (r, g, b, a, 1).
struct ColorMatrix {
    std::array<float, 20> rows{1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};

    bool operator==(const ColorMatrix&) const = default;
};

/// Porter and Duff's operators, with the first input as the source.
enum class Composite : std::uint8_t { over, in, out, atop, exclusive_or };
inline constexpr std::array<std::string_view, 5> composite_names{"over", "in", "out", "atop", "xor"};

/// k[0] a b + k[1] a + k[2] b + k[3] for the premultiplied inputs a and b.
struct Arithmetic {
    std::array<float, 4> k{};

    bool operator==(const Arithmetic&) const = default;
};

/// Its result is clamped to a valid premultiplied colour.
struct FilterStep {
    /// A Blend has the first input as the source and the second as the backdrop.
    std::variant<Blur, Offset, Flood, ColorMatrix, Composite, Arithmetic, Blend> operation;
    /// 0 is the group as drawn, and n is the result of the nth step, counted from 1, which must be an earlier one.
    std::array<std::size_t, 2> inputs{};
    /// The result is cut to this as well as to the filter's region.
    Box2 region{Vec2{-1e30}, Vec2{1e30}};
    bool linear = true; ///< It works on linear light rather than on sRGB values.

    [[nodiscard]] std::size_t input_count() const {
        if (std::holds_alternative<Flood>(operation)) {
            return 0;
        }
        const bool two = std::holds_alternative<Composite>(operation) ||
                         std::holds_alternative<Arithmetic>(operation) || std::holds_alternative<Blend>(operation);
        return two ? 2 : 1;
    }

    bool operator==(const FilterStep&) const = default;
};

/// Replaces a group's picture by the result of its last step.
///
/// A region keeps whole pixels, as in browsers, but fades in so that rounding cannot flip one: if a pixel's centre is d
/// pixels inside the nearest side, or -d outside, it keeps the share 8 (d + 1/2), clamped to 0 to 1.
struct Filter {
    std::vector<FilterStep> steps{}; ///< At least one.
    Box2 region{};                   ///< The group as drawn and every result are cut to this.
    Affine transform{};              ///< From the filter's coordinates into the scene.

    bool operator==(const Filter&) const = default;
};

} // namespace curvet
