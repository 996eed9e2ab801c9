#include "curvet/curves/path_index.hpp"

#include "curvet/curves/enclosure.hpp"

#include <algorithm>
#include <array>

namespace curvet {

template <Point V> PathIndex<V>::PathIndex(Path<V> path) : path_(std::move(path)) {
    std::vector<Node> leaves(path_.segment_count());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        leaves[i] = {.box = control_box(path_.segment(i)), .segment = i};
    }
    nodes_.reserve(2 * leaves.size());
    grow(leaves);
}

template <Point V> void PathIndex<V>::grow(std::span<Node> leaves) {
    if (leaves.size() == 1) {
        nodes_.push_back(leaves.front());
        return;
    }
    Box<V> box;
    for (const Node& leaf : leaves) {
        box.include(leaf.box);
    }
    int widest = 0;
    for (int axis = 1; axis < V::length(); ++axis) {
        widest = box.size()[axis] > box.size()[widest] ? axis : widest;
    }
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Node& leaf) { return leaf.box.min[widest] + leaf.box.max[widest]; });
    const std::size_t node = nodes_.size();
    nodes_.push_back({.box = box});
    grow(leaves.first(half));
    nodes_[node].second_child = nodes_.size();
    grow(leaves.subspan(half));
}

template <Point V> Nearest<V> PathIndex<V>::nearest(V query) const {
    Nearest<V> best;
    search(0, query, best);
    return best;
}

template <Point V> void PathIndex<V>::search(std::size_t node, V query, Nearest<V>& best) const {
    const std::size_t second = nodes_[node].second_child;
    if (second == 0) {
        Nearest<V> found = curvet::nearest(path_.segment(nodes_[node].segment), query);
        found.place.segment = nodes_[node].segment;
        if (found.distance < best.distance || (found.distance == best.distance && found.place < best.place)) {
            best = found;
        }
        return;
    }
    std::array children{std::pair{distance_to(nodes_[node + 1].box, query), node + 1},
                        std::pair{distance_to(nodes_[second].box, query), second}};
    if (children[1].first < children[0].first) {
        std::swap(children[0], children[1]);
    }
    for (const auto& [distance, child] : children) {
        if (distance <= best.distance) {
            search(child, query, best);
        }
    }
}

template <Point V> std::vector<std::size_t> PathIndex<V>::segments_near(const Box<V>& box) const {
    std::vector<std::size_t> segments;
    collect(0, box, segments);
    return segments;
}

template <Point V>
void PathIndex<V>::collect(std::size_t node, const Box<V>& box, std::vector<std::size_t>& segments) const {
    if (!nodes_[node].box.overlaps(box)) {
        return;
    }
    if (nodes_[node].second_child == 0) {
        segments.push_back(nodes_[node].segment);
    } else {
        collect(node + 1, box, segments);
        collect(nodes_[node].second_child, box, segments);
    }
}

template class PathIndex<Vec2>;
template class PathIndex<Vec3>;

} // namespace curvet
