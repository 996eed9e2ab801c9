#pragma once

#include "curvet/formats/svg/values.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace curvet::svg {

/// A list of transform functions, whose shifts may be shares of a reference box.
struct TransformList {
    Affine fixed{};
    glm::dmat2 shift_per_size{0.0};

    [[nodiscard]] Affine of(Vec2 size) const { return Affine::translate(shift_per_size * size) * fixed; }
};

using TransformOrigin = std::array<Length, 2>;

/// In CSS, angles and shifts other than 0 need units; in an attribute they do not.
[[nodiscard]] std::optional<TransformList> parse_transform(std::string_view text, const Units& units, bool is_css);

[[nodiscard]] std::optional<TransformOrigin> parse_transform_origin(std::string_view text, const Units& units);

} // namespace curvet::svg
