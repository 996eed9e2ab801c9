#include "curvet/picture/ground.hpp"

#include <algorithm>

namespace curvet {
namespace {

RibbonValue constant(double value) { return {value, value, value, value}; }

/// It runs along x, and its stations and offsets are measured from its least corner.
Ribbon floor_over(const Box2& box, double height, Color color) {
    const Vec2 size = box.size();
    return {.spine = Cubic3::line({box.min, height}, {box.max.x, box.min.y, height}),
            .across = Cubic3::line({0, 1, 0}, {0, 1, 0}),
            .station = {0, size.x / 3, 2 * size.x / 3, size.x},
            .lanes = {{constant(size.y), {color, color}}}};
}

} // namespace

Ribbon ruled_ground(const Box3& bounds, double step) {
    constexpr Color rule{0.72F, 0.76F, 0.71F};
    const Box2 box{glm::floor(Vec2{bounds.min} / step - 0.5) * step, glm::ceil(Vec2{bounds.max} / step + 0.5) * step};
    Ribbon ground = floor_over(box, bounds.min.z, {0.89F, 0.91F, 0.87F});
    const double width = step / 160;
    const double depth = box.size().y;
    ground.marks.push_back({constant(depth / 2), 2 * depth, rule, width, step - width, -width / 2});
    for (int i = 0; i <= std::lround(depth / step); ++i) {
        ground.marks.push_back({constant(i * step), width, rule});
    }
    return ground;
}

Ribbon open_ground(const Box3& bounds) {
    constexpr double horizon = 5000;
    const Box2 box = Box2{bounds.min, bounds.max}.grown(Vec2{horizon + 100 * bounds.size().z});
    return floor_over(box, bounds.min.z, {0.56F, 0.67F, 0.47F});
}

Ribbon shadow_of(const Ribbon& ribbon, const Box3& bounds, Color color) {
    Ribbon shadow{
        ribbon.spine, ribbon.across, ribbon.station, ribbon.edge, {{ribbon.lanes.back().edge, {color, color}}}};
    for (std::size_t i = 0; i < 4; ++i) {
        shadow.spine.points.at(i).z = bounds.min.z;
        shadow.across.points.at(i).z = 0;
    }
    return shadow;
}

Ribbon band_along(const Cubic3& curve, double width) {
    const auto left = [&](double t) { return Vec3{perpendicular(plan(curve).tangent(t)), 0}; };
    return {curve, Cubic3::line(left(0), left(1)), {}, constant(-width / 2), {{constant(width / 2)}}};
}

void add_posts(std::span<const Vec3> points, const Box3& bounds, std::vector<Ribbon>& ribbons) {
    constexpr Color color{0.86F, 0.88F, 0.88F};
    constexpr std::size_t max_posts = 400;
    const double size = glm::length(bounds.size());
    const double spacing = size / 40;
    const double width = size / 1500;
    std::vector<Vec2> feet;
    for (const Vec3 top : points) {
        const auto is_near = [&](Vec2 foot) { return glm::distance(foot, Vec2{top}) < spacing; };
        if (top.z - bounds.min.z < 6 * width || feet.size() == max_posts || std::ranges::any_of(feet, is_near)) {
            continue;
        }
        feet.emplace_back(top);
        // Two blades at right angles have a width from every side.
        for (const Vec3 across : {Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
            ribbons.push_back({.spine = Cubic3::line({Vec2{top}, bounds.min.z}, top),
                               .across = Cubic3::line(across, across),
                               .edge = constant(-width / 2),
                               .lanes = {{constant(width / 2), {color, color}}}});
        }
    }
}

} // namespace curvet
