#pragma once

#include "curvet/scene/viewport.hpp"

#include <glm/vec4.hpp>

#include <functional>
#include <span>
#include <vector>

namespace curvet::reference {

/// The pixels from `min` up to, but without, `max`.
struct Area {
    glm::ivec2 min{0};
    glm::ivec2 max{0};

    /// The pixels that a box touches, as far as integers can safely count them.
    [[nodiscard]] static Area around(const Box2& box);

    [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
    [[nodiscard]] glm::ivec2 size() const { return empty() ? glm::ivec2{0} : max - min; }
    [[nodiscard]] double pixel_count() const { return static_cast<double>(size().x) * size().y; }
    [[nodiscard]] Box2 box() const { return empty() ? Box2{} : Box2{min, max}; }

    [[nodiscard]] bool holds(glm::ivec2 pixel) const {
        return pixel.x >= min.x && pixel.x < max.x && pixel.y >= min.y && pixel.y < max.y;
    }

    [[nodiscard]] Area within(const Area& other) const {
        const Area common{glm::max(min, other.min), glm::min(max, other.max)};
        return common.empty() ? Area{} : common;
    }
};

/// Premultiplied colours over an area, outside which all is transparent.
class Layer {
public:
    Layer() = default;

    /// Transparent. Throws InputError if it is larger than any picture may be.
    explicit Layer(const Area& area);

    /// The layer whose pixels are `color(pixel)`.
    template <class Function> [[nodiscard]] static Layer of(const Area& area, const Function& color) {
        Layer layer{area};
        layer.update(area, [&](glm::ivec2 pixel, glm::vec4) { return color(pixel); });
        return layer;
    }

    [[nodiscard]] const Area& area() const { return area_; }
    [[nodiscard]] std::span<glm::vec4> pixels() { return pixels_; }

    /// The pixels of a row from this one on, which must be in the area.
    [[nodiscard]] std::span<glm::vec4> row_from(glm::ivec2 pixel) {
        return std::span{pixels_}.subspan(index(pixel), static_cast<std::size_t>(area_.max.x - pixel.x));
    }
    [[nodiscard]] std::span<const glm::vec4> row_from(glm::ivec2 pixel) const {
        return std::span{pixels_}.subspan(index(pixel), static_cast<std::size_t>(area_.max.x - pixel.x));
    }

    [[nodiscard]] glm::vec4 at(glm::ivec2 pixel) const {
        return area_.holds(pixel) ? pixels_[index(pixel)] : glm::vec4{0};
    }

    /// Replaces each pixel in `part` by `change(pixel, color)`, on every core.
    template <class Function> void update(const Area& part, const Function& change) {
        const Area common = part.within(area_);
        for_each_row(common, [&](int y) {
            for (glm::ivec2 pixel{common.min.x, y}; pixel.x < common.max.x; ++pixel.x) {
                glm::vec4& color = pixels_[index(pixel)];
                color = change(pixel, color);
            }
        });
    }

    /// Calls `task(y)` for each row, on every core if the area is worth it.
    static void for_each_row(const Area& area, const std::function<void(int)>& task);

private:
    [[nodiscard]] std::size_t index(glm::ivec2 pixel) const {
        return static_cast<std::size_t>(pixel.y - area_.min.y) * static_cast<std::size_t>(area_.max.x - area_.min.x) +
               static_cast<std::size_t>(pixel.x - area_.min.x);
    }

    Area area_;
    std::vector<glm::vec4> pixels_;
};

/// Draws something on a new layer, given the map from its coordinates to pixels.
using Drawing = std::function<Layer(const Affine& to_pixels, const Area& area)>;

[[nodiscard]] inline Vec2 centre_of(glm::ivec2 pixel) { return Vec2{pixel} + 0.5; }

/// Linear interpolation between the centres of the pixels that `color(pixel)` gives.
template <class Function> [[nodiscard]] glm::vec4 interpolated(Vec2 point, const Function& color) {
    const Vec2 corner = glm::floor(point - 0.5);
    const glm::vec2 share{point - 0.5 - corner};
    const glm::ivec2 first{corner};
    return glm::mix(glm::mix(color(first), color(first + glm::ivec2{1, 0}), share.x),
                    glm::mix(color(first + glm::ivec2{0, 1}), color(first + 1), share.x), share.y);
}

} // namespace curvet::reference
