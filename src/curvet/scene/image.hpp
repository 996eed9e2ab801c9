#pragma once

#include <glm/gtc/type_precision.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace curvet {

using Rgba8 = glm::u8vec4;

/// Rows of sRGB pixels with straight alpha, top row first.
class Image {
public:
    explicit Image(glm::ivec2 size) : size_(size), pixels_(offset(0, size.y), Rgba8{0}) {}

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] std::span<const Rgba8> pixels() const { return pixels_; }
    [[nodiscard]] Rgba8& at(int x, int y) { return pixels_[offset(x, y)]; }
    [[nodiscard]] const Rgba8& at(int x, int y) const { return pixels_[offset(x, y)]; }

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
    }

    glm::ivec2 size_;
    std::vector<Rgba8> pixels_;
};

/// The pixel for a premultiplied colour whose channels run from 0 to 255.
[[nodiscard]] inline Rgba8 unpremultiplied(glm::vec4 color) {
    if (color.a < 0.5F) {
        return Rgba8{0};
    }
    const float factor = 255 / color.a;
    return Rgba8{glm::min(color * glm::vec4{factor, factor, factor, 1} + 0.5F, 255.0F)};
}

} // namespace curvet
