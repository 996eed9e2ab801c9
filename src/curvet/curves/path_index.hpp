#pragma once

#include "curvet/curves/box.hpp"
#include "curvet/curves/nearest.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace curvet {

/// A tree of boxes over the segments of a path, for queries in about logarithmic time. It owns its path and neither
/// can change, so it is never stale.
template <Point V> class PathIndex {
public:
    explicit PathIndex(Path<V> path);

    [[nodiscard]] const Path<V>& path() const { return path_; }

    /// The same answer as nearest(path, query).
    [[nodiscard]] Nearest<V> nearest(V query) const;

    /// The segments whose control points' boxes overlap `box`, in no order.
    [[nodiscard]] std::vector<std::size_t> segments_near(const Box<V>& box) const;

private:
    /// A node's first child follows it.
    struct Node {
        Box<V> box;
        std::size_t second_child = 0; ///< 0 in a leaf.
        std::size_t segment = 0;      ///< Of a leaf.
    };

    void grow(std::span<Node> leaves);
    void search(std::size_t node, V query, Nearest<V>& best) const;
    void collect(std::size_t node, const Box<V>& box, std::vector<std::size_t>& segments) const;

    Path<V> path_;
    std::vector<Node> nodes_;
};

} // namespace curvet
