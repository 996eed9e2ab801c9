#pragma once

#include "curvet/curves/box.hpp"

#include <glm/vec2.hpp>

namespace curvet::gpu {

/// Whole pixels, from `min` up to but not including `max`.
struct Rect {
    glm::ivec2 min{0};
    glm::ivec2 max{0};

    /// The pixels that a box touches, as far as an int can count them with room to spare.
    [[nodiscard]] static Rect around(const Box2& box) {
        constexpr double limit = 1 << 29;
        if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
            return {};
        }
        return {glm::floor(glm::clamp(box.min, -limit, limit)), glm::ceil(glm::clamp(box.max, -limit, limit))};
    }

    [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
    [[nodiscard]] glm::ivec2 size() const { return max - min; }
    [[nodiscard]] Box2 box() const { return empty() ? Box2{} : Box2{min, max}; }
    [[nodiscard]] Rect moved(glm::ivec2 by) const { return {min + by, max + by}; }

    [[nodiscard]] Rect operator&(const Rect& other) const {
        const Rect common{glm::max(min, other.min), glm::min(max, other.max)};
        return common.empty() ? Rect{} : common;
    }

    /// The smallest rectangle around both.
    [[nodiscard]] Rect operator|(const Rect& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }

    bool operator==(const Rect&) const = default;
};

} // namespace curvet::gpu
