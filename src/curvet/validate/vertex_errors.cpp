#include "curvet/validate/vertex_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace curvet {
namespace {

/// The true stroke along one patch, in pixels.
class TrueStroke {
public:
    TrueStroke(const Scene& scene, const gpu::Source& source, const Viewport& viewport)
        : shape_(&scene.shapes.at(source.shape)), path_(&shape_->subpaths.at(source.subpath)), source_(source),
          to_pixels_(viewport.transform * shape_->transform) {
        const auto [a, b, c, d] = path_->segment(source.segment).points;
        cubic_ = {{Vec2{a}, Vec2{b}, Vec2{c}, Vec2{d}}};
    }

    /// `along` runs from 0 to 1 over the patch.
    [[nodiscard]] Vec2 centre(double along) const {
        return to_pixels_(source_.straightened ? lerp(cubic_(source_.from), cubic_(source_.to), along)
                                               : cubic_(t(along)));
    }

    [[nodiscard]] Vec2 half_rib(double along) const {
        const Vec2 velocity = cubic_.hodograph()(t(along));
        if (glm::length(velocity) <= cubic_.still_speed()) {
            return Vec2{0.0}; // The direction is not defined well enough to check.
        }
        const Vec2 tangent = glm::normalize(velocity);
        if (shape_->stroke.hairline) {
            return perpendicular(glm::normalize(to_pixels_.linear * tangent)) / 2.0;
        }
        const double progress =
            (static_cast<double>(source_.segment) + t(along)) / static_cast<double>(path_->segment_count());
        return to_pixels_.linear * perpendicular(tangent) * (shape_->stroke.width.at(progress, path_->closed()) / 2);
    }

    [[nodiscard]] std::string place(double along) const {
        return fmt::format("path {}{}, segment {}, t = {:.6g}", source_.shape,
                           shape_->subpaths.size() > 1 ? fmt::format(", subpath {}", source_.subpath) : "",
                           source_.segment, t(along));
    }

private:
    [[nodiscard]] double t(double along) const { return lerp(source_.from, source_.to, along); }

    const Shape* shape_;
    const Path3* path_;
    gpu::Source source_;
    Affine to_pixels_;
    Cubic2 cubic_;
};

/// How far a point is outside the parallelogram with these corners, which are numbered as CapturedVertex's.
double distance_outside(const std::array<Vec2, 4>& corners, Vec2 point) {
    const double orientation = cross(corners[1] - corners[0], corners[2] - corners[0]) < 0 ? -1 : 1;
    double distance = 0;
    std::size_t from = 2;
    for (const std::size_t to : {0U, 1U, 3U, 2U}) {
        const double outside = orientation * cross(point - corners[from], glm::normalize(corners[to] - corners[from]));
        distance = outside <= distance ? distance : outside;
        from = to;
    }
    return distance;
}

void check_step(std::span<const CapturedVertex> vertices, const TrueStroke& stroke, VertexErrors& errors) {
    const auto note = [&](double error, double along, std::string_view fault) {
        if (!(error <= errors.worst) && errors.worst != HUGE_VAL) {
            errors.worst = std::isnan(error) ? HUGE_VAL : error;
            errors.worst_at = fmt::format("{}: {}", stroke.place(along), fault);
        }
    };
    const auto along = [&](double within) { return (vertices.front().step + within) / vertices.front().steps; };
    std::array<Vec2, 4> corners{};
    std::array<bool, 4> seen{};
    for (const CapturedVertex& vertex : vertices) {
        const double end = along(vertex.corner % 2);
        note(glm::distance(Vec2{vertex.centre}, stroke.centre(end)), end, "the vertex is off the curve");
        note(std::isfinite(vertex.position.x + vertex.position.y) ? 0 : HUGE_VAL, end, "the position is not a number");
        corners.at(vertex.corner % 4) = vertex.position;
        seen.at(vertex.corner % 4) = true;
    }
    if (!std::ranges::all_of(seen, std::identity{})) {
        note(HUGE_VAL, along(0), "a corner is missing");
    }
    for (const double within : {0.01, 0.25, 0.5, 0.75, 0.99}) {
        const Vec2 centre = stroke.centre(along(within));
        const Vec2 half_rib = stroke.half_rib(along(within));
        for (const Vec2 edge : {centre - half_rib, centre + half_rib}) {
            note(distance_outside(corners, edge), along(within), "the stroke's edge is outside its triangles");
        }
    }
    ++errors.steps;
}

} // namespace

VertexErrors compare(const Capture& capture, const Scene& scene, const Viewport& viewport) {
    if (capture.overflowed) {
        return {.worst = HUGE_VAL, .worst_at = "there are too many vertices to capture"};
    }
    std::vector<CapturedVertex> sorted = capture.vertices;
    const auto step_of = [](const CapturedVertex& vertex) { return std::pair{vertex.patch, vertex.step}; };
    std::ranges::sort(sorted, {}, step_of);
    VertexErrors errors;
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last = std::ranges::upper_bound(first, sorted.end(), step_of(*first), {}, step_of);
        const bool continues = last != sorted.end() && last->patch == first->patch;
        const bool starts = first == sorted.begin() || (first - 1)->patch != first->patch;
        if (first->patch >= capture.sources.size() || (starts && first->step != 0) ||
            first->step + 1 != (continues ? last->step : first->steps)) {
            return {errors.steps, HUGE_VAL, fmt::format("patch {} does not exist or lacks a step", first->patch)};
        }
        if (const std::optional<gpu::Source>& source = capture.sources[first->patch]) {
            check_step({first, last}, {scene, *source, viewport}, errors);
        }
        first = last;
    }
    return errors;
}

} // namespace curvet
