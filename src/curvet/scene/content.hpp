#pragma once

#include "curvet/scene/scene.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace curvet {

/// Some consecutive shapes of a checked scene or artwork, and the groups among them.
struct Content {
    std::span<const Shape> shapes{};
    std::span<const Group> groups{};
    std::size_t first = 0; ///< The index of the first of these shapes, as the groups count.

    [[nodiscard]] static Content of(const Scene& scene) { return {scene.shapes, scene.groups}; }
    [[nodiscard]] static Content of(const Artwork& art) { return {art.shapes, art.groups}; }
};

/// An outermost group and what is in it or, with no group, a run of shapes between groups.
struct Part {
    const Group* group = nullptr;
    Content content;
};

/// In paint order.
[[nodiscard]] inline std::vector<Part> parts_of(const Content& content) {
    std::vector<Part> parts;
    std::size_t next = content.first;
    const auto add = [&](const Group* group, std::size_t count, std::span<const Group> inside) {
        if (count > 0) {
            parts.push_back({group, {content.shapes.subspan(next - content.first, count), inside, next}});
            next += count;
        }
    };
    for (std::span<const Group> rest = content.groups; !rest.empty();) {
        const Group& group = rest.front();
        const auto after = std::ranges::lower_bound(rest, group.first + group.count, {}, &Group::first);
        add(nullptr, group.first - next, {});
        add(&group, group.count, {rest.begin() + 1, after});
        rest = {after, rest.end()};
    }
    add(nullptr, content.first + content.shapes.size() - next, {});
    return parts;
}

} // namespace curvet
