#include "curvet/reference/ribbon_facets.hpp"

#include <algorithm>

namespace curvet::reference {
namespace {

constexpr double tolerance = 0.01; ///< In pixels.
constexpr int max_halvings = 44;
constexpr double max_dashes = 32; ///< In a slice. Where more share a pixel, they count as an even tint.

double value_at(const RibbonValue& value, double u) {
    const auto mix = [u](double a, double b) { return lerp(a, b, u); };
    const double middle = mix(value[1], value[2]);
    return mix(mix(mix(value[0], value[1]), middle), mix(middle, mix(value[2], value[3])));
}

/// Its points are (x, y) in pixels and the height or, for a camera, (x, y, 1) times the depth. Both are affine in
/// space.
class View {
public:
    explicit View(const Viewport& viewport)
        : viewport_(viewport), rotation_(viewport.camera ? viewport.camera->rotation() : glm::dmat3{1.0}),
          eye_(viewport.camera ? viewport.camera->eye : Vec3{0.0}),
          near_(viewport.camera ? viewport.camera->near_depth : -HUGE_VAL) {}

    [[nodiscard]] bool has_camera() const { return viewport_.camera.has_value(); }

    [[nodiscard]] Vec3 operator()(Vec3 point) const {
        const Vec3 seen = rotation_ * (point - eye_);
        return {viewport_.transform.linear * Vec2{seen} + viewport_.transform.shift * weight(seen), seen.z};
    }

    /// Whether one side of the visible volume has all the points beyond it.
    [[nodiscard]] bool misses(std::span<const Vec3> points) const {
        const Vec2 size{viewport_.size};
        const auto all = [&](const auto& beyond) { return std::ranges::all_of(points, beyond); };
        return all([&](Vec3 p) { return p.z < near_; }) || all([](Vec3 p) { return p.x < 0; }) ||
               all([](Vec3 p) { return p.y < 0; }) || all([&](Vec3 p) { return p.x > size.x * weight(p); }) ||
               all([&](Vec3 p) { return p.y > size.y * weight(p); });
    }

    /// The most that a step can move a point in the picture, at this depth or more. From above, height counts because
    /// it moves the line along which one gentle slope comes to hide another.
    [[nodiscard]] double pixels(Vec3 step, double depth) const {
        const double lever = has_camera() ? glm::length(Vec2{viewport_.size}) : 10 * viewport_.transform.mean_scale();
        return (glm::length(Vec2{step}) + lever * std::abs(step.z)) / (has_camera() ? std::max(depth, near_) : 1);
    }

    [[nodiscard]] std::vector<Vec3> clipped(const std::array<Vec3, 4>& quad) const {
        std::vector<Vec3> corners;
        corners.reserve(quad.size());
        Vec3 from = quad.back();
        for (const Vec3 to : quad) {
            if ((from.z < near_) != (to.z < near_)) {
                corners.emplace_back(Vec2{lerp(from, to, (near_ - from.z) / (to.z - from.z))}, near_);
            }
            if (to.z >= near_) {
                corners.push_back(to);
            }
            from = to;
        }
        return corners;
    }

    [[nodiscard]] bool shows_cut(const std::array<Vec3, 4>& quad) const {
        std::vector<Vec3> cut = clipped(quad);
        std::erase_if(cut, [&](Vec3 corner) { return corner.z != near_; });
        return !misses(cut);
    }

    [[nodiscard]] Vec3 divided(Vec3 point) const { return has_camera() ? Vec3{Vec2{point}, 1} / point.z : point; }

private:
    [[nodiscard]] double weight(Vec3 point) const { return has_camera() ? point.z : 1; }

    Viewport viewport_;
    glm::dmat3 rotation_;
    Vec3 eye_;
    double near_;
};

class Slicer {
public:
    Slicer(const Ribbon& ribbon, const View& view, std::vector<Facet>& facets)
        : ribbon_(ribbon), view_(view), facets_(facets) {}

    void slice(double from, double to, int halvings) {
        const std::array<Vec3, 8> hull = hull_of(from, to);
        if (view_.misses(hull)) {
            return;
        }
        const double depth = std::ranges::min(hull, {}, [](Vec3 point) { return point.z; }).z;
        if (halvings < max_halvings && !is_flat(from, to, depth)) {
            slice(from, (from + to) / 2, halvings + 1);
            slice((from + to) / 2, to, halvings + 1);
            return;
        }
        const std::size_t id = facets_.size();
        const double middle = (from + to) / 2;
        const float light = light_at(middle);
        const RibbonValue* before = &ribbon_.edge;
        for (const RibbonLane& lane : ribbon_.lanes) {
            Color color = lerp(lane.colors[0], lane.colors[1], middle);
            color.a = 1;
            add(strip(*before, lane.edge, 0, from, to), {.color = lit(color, light), .slice = id});
            before = &lane.edge;
        }
        for (const RibbonMark& mark : ribbon_.marks) {
            add_mark(mark, from, to, {.color = lit(mark.color, light), .slice = id, .is_mark = true});
        }
    }

private:
    [[nodiscard]] Vec3 point(const RibbonValue& line, double u, double offset = 0) const {
        return view_(ribbon_.spine(u) + (value_at(line, u) + offset) * ribbon_.across(u));
    }

    [[nodiscard]] std::array<Vec3, 4> strip(const RibbonValue& low, const RibbonValue& high, double margin, double from,
                                            double to) const {
        return {point(low, from, -margin), point(low, to, -margin), point(high, to, margin), point(high, from, margin)};
    }

    [[nodiscard]] std::array<Vec3, 8> hull_of(double from, double to) const {
        const auto part = [&](const RibbonValue& v) {
            return Cubic2{{Vec2{v[0]}, Vec2{v[1]}, Vec2{v[2]}, Vec2{v[3]}}}.between(from, to).points;
        };
        Box2 range;
        for (const RibbonValue& edge : {ribbon_.edge, ribbon_.lanes.back().edge}) {
            for (const Vec2 coefficient : part(edge)) {
                range.include(coefficient);
            }
        }
        const Cubic3 spine = ribbon_.spine.between(from, to);
        const Cubic3 across = ribbon_.across.between(from, to);
        std::array<Vec3, 8> hull{};
        for (std::size_t i = 0; i < hull.size(); ++i) {
            hull[i] = view_(spine.points[i / 2] + (i % 2 == 0 ? range.min.x : range.max.x) * across.points[i / 2]);
        }
        return hull;
    }

    [[nodiscard]] float light_at(double u) const {
        const Vec3 normal = glm::cross(ribbon_.spine.tangent(u), ribbon_.across(u));
        if (!view_.has_camera() || glm::length(normal) == 0) {
            return 1;
        }
        const double facing = std::abs(glm::dot(glm::normalize(normal), ribbon_sun));
        return static_cast<float>(1 - ribbon_shade * (1 - facing / ribbon_sun.z));
    }

    [[nodiscard]] static glm::vec4 lit(Color color, float light) {
        return glm::min(color.straight() * glm::vec4{light, light, light, 1}, 1.0F);
    }

    [[nodiscard]] double dash_count(const RibbonMark& mark, double from, double to) const {
        const double run = std::abs(value_at(ribbon_.station, to) - value_at(ribbon_.station, from));
        return mark.gap > 0 ? run / (mark.dash + mark.gap) : 0;
    }

    [[nodiscard]] bool is_straight(const RibbonValue& line, double from, double to, double depth) const {
        const Vec3 start = point(line, from);
        const Vec3 end = point(line, to);
        return std::ranges::all_of(std::array{0.2, 0.5, 0.8}, [&](double share) {
            return view_.pixels(point(line, lerp(from, to, share)) - lerp(start, end, share), depth) <= tolerance;
        });
    }

    [[nodiscard]] bool has_one_color(double from, double to) const {
        constexpr float step = 1.0F / 255;
        const float light = light_at((from + to) / 2);
        return std::abs(light_at(from) - light) + std::abs(light_at(to) - light) <= step &&
               std::ranges::all_of(ribbon_.lanes, [&](const RibbonLane& lane) {
                   const glm::vec3 change{lane.colors[1].straight() - lane.colors[0].straight()};
                   return glm::length(change) * static_cast<float>(to - from) <= step;
               });
    }

    [[nodiscard]] bool has_even_dashes(const RibbonMark& mark, double from, double to, double length) const {
        const double count = dash_count(mark, from, to);
        if (count == 0 || count > max_dashes) {
            return count == 0 || length < 1;
        }
        const double start = value_at(ribbon_.station, from);
        const double run = value_at(ribbon_.station, to) - start;
        return std::ranges::all_of(std::array{0.25, 0.75}, [&](double share) {
            const double reached = (value_at(ribbon_.station, lerp(from, to, share)) - start) / run;
            return std::abs(reached - share) * length <= tolerance;
        });
    }

    [[nodiscard]] bool is_flat(double from, double to, double depth) const {
        const std::array<Vec3, 4> quad = strip(ribbon_.edge, ribbon_.lanes.back().edge, 0, from, to);
        const auto straight = [&](const RibbonValue& line) { return is_straight(line, from, to, depth); };
        if (!straight(ribbon_.edge) || !std::ranges::all_of(ribbon_.lanes, straight, &RibbonLane::edge) ||
            !std::ranges::all_of(ribbon_.marks, straight, &RibbonMark::centre)) {
            return false;
        }
        const double length = std::max(view_.pixels(quad[1] - quad[0], depth), view_.pixels(quad[2] - quad[3], depth));
        if (length < 0.25) {
            return true;
        }
        // A twisted slice bulges between its edges, by a share of its length that grows with the angle.
        const double twist = glm::distance(ribbon_.across(from), ribbon_.across(to));
        return twist * length <= 4 * tolerance * glm::length(ribbon_.across(from)) && has_one_color(from, to) &&
               std::ranges::all_of(ribbon_.marks,
                                   [&](const RibbonMark& mark) { return has_even_dashes(mark, from, to, length); }) &&
               !(twist > 0 && view_.shows_cut(quad));
    }

    void add(const std::array<Vec3, 4>& quad, Facet facet) {
        facet.corners = view_.clipped(quad);
        if (!view_.misses(facet.corners)) {
            for (Vec3& corner : facet.corners) {
                corner = view_.divided(corner);
            }
            facets_.push_back(std::move(facet));
        }
    }

    void add_mark(const RibbonMark& mark, double from, double to, Facet facet) {
        const std::array<Vec3, 4> quad = strip(mark.centre, mark.centre, mark.width / 2, from, to);
        const double period = mark.dash + mark.gap;
        const double count = dash_count(mark, from, to);
        if (mark.gap == 0 || count > max_dashes) {
            facet.color.a *= mark.gap == 0 ? 1 : static_cast<float>(mark.dash / period);
            add(quad, facet);
            return;
        }
        const double start = value_at(ribbon_.station, from) - mark.dash_start;
        const double end = value_at(ribbon_.station, to) - mark.dash_start;
        const double first = std::floor(std::min(start, end) / period);
        const auto share_at = [&](double station) {
            const double unmoving = station > start ? 1 : 0;
            return start == end ? unmoving : std::clamp((station - start) / (end - start), 0.0, 1.0);
        };
        for (int i = 0; i <= static_cast<int>(count) + 1; ++i) {
            const double a = share_at((first + i) * period);
            const double b = share_at((first + i) * period + mark.dash);
            if (a != b) {
                add({lerp(quad[0], quad[1], a), lerp(quad[0], quad[1], b), lerp(quad[3], quad[2], b),
                     lerp(quad[3], quad[2], a)},
                    facet);
            }
        }
    }

    const Ribbon& ribbon_;
    const View& view_;
    std::vector<Facet>& facets_;
};

} // namespace

std::vector<Facet> facets_of(std::span<const Ribbon> ribbons, const Viewport& viewport) {
    const View view{viewport};
    std::vector<Facet> facets;
    for (const Ribbon& ribbon : ribbons) {
        Slicer{ribbon, view, facets}.slice(0, 1, 0);
    }
    return facets;
}

} // namespace curvet::reference
