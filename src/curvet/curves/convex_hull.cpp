#include "curvet/curves/convex_hull.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace curvet {
namespace {

template <class Measure> std::size_t furthest(const std::vector<Vec3>& points, const Measure& measure) {
    return static_cast<std::size_t>(std::ranges::max_element(points, {}, measure) - points.begin());
}

std::vector<HullTriangle> flat_hull(const std::vector<Vec3>& points, Vec3 along, Vec3 across) {
    std::vector<Vec2> flat(points.size());
    std::ranges::transform(points, flat.begin(), [&](Vec3 point) {
        return Vec2{glm::dot(point - points.front(), along), glm::dot(point - points.front(), across)};
    });
    const std::vector<std::size_t> corners = convex_hull(flat);
    std::vector<HullTriangle> triangles;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        triangles.push_back({corners[0], corners[i - 1], corners[i]});
        triangles.push_back({corners[0], corners[i], corners[i - 1]});
    }
    return triangles;
}

/// Replaces the triangles that a point can see by a cone from the point to their rim.
void extend(std::vector<HullTriangle>& hull, const std::vector<Vec3>& points, std::size_t apex, double slack) {
    std::set<std::pair<std::size_t, std::size_t>> edges;
    std::erase_if(hull, [&](const HullTriangle& triangle) {
        const auto [a, b, c] = triangle;
        const Vec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
        const bool visible = glm::dot(points[apex] - points[a], normal) > slack * glm::length(normal);
        if (visible) {
            edges.insert({{a, b}, {b, c}, {c, a}});
        }
        return visible;
    });
    for (const auto& [from, to] : edges) {
        if (!edges.contains({to, from})) {
            hull.push_back({from, to, apex});
        }
    }
}

} // namespace

/// Andrew's monotone chains.
std::vector<std::size_t> convex_hull(const std::vector<Vec2>& points) {
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    const auto position = [&](std::size_t i) { return std::pair{points[i].x, points[i].y}; };
    std::ranges::sort(order, {}, position);
    order.erase(std::ranges::unique(order, {}, position).begin(), order.end());
    if (order.size() < 2) {
        return order;
    }
    std::vector<std::size_t> hull;
    for (int chain = 0; chain < 2; ++chain) {
        const std::size_t start = hull.size();
        for (const std::size_t next : order) {
            while (hull.size() >= start + 2 && cross(points[hull.back()] - points[hull[hull.size() - 2]],
                                                     points[next] - points[hull.back()]) <= 0) {
                hull.pop_back();
            }
            hull.push_back(next);
        }
        hull.pop_back();
        std::ranges::reverse(order);
    }
    return hull;
}

std::vector<HullTriangle> convex_hull(const std::vector<Vec3>& points) {
    if (points.empty()) {
        return {};
    }
    const std::size_t a = furthest(points, [&](Vec3 point) { return glm::distance(point, points.front()); });
    const std::size_t b = furthest(points, [&](Vec3 point) { return glm::distance(point, points[a]); });
    const Vec3 along = points[b] - points[a];
    const double slack = 1e-10 * glm::length(along);
    const std::size_t c =
        furthest(points, [&](Vec3 point) { return glm::length(glm::cross(along, point - points[a])); });
    const Vec3 normal = glm::cross(along, points[c] - points[a]);
    if (glm::length(normal) <= slack * glm::length(along)) {
        return {{a, b, b}};
    }
    const auto height = [&](Vec3 point) { return std::abs(glm::dot(point - points[a], normal)); };
    const std::size_t d = furthest(points, height);
    if (height(points[d]) <= slack * glm::length(normal)) {
        return flat_hull(points, glm::normalize(along), glm::normalize(glm::cross(normal, along)));
    }
    std::vector<HullTriangle> hull{{a, b, c}, {a, c, b}};
    extend(hull, points, d, 0);
    for (std::size_t i = 0; i < points.size(); ++i) {
        extend(hull, points, i, slack);
    }
    return hull;
}

} // namespace curvet
