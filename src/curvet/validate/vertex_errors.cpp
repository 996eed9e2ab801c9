#include "curvet/validate/vertex_errors.hpp"

#include "curvet/gpu/patch.hpp"
#include "curvet/validate/true_stroke.hpp"

#include <algorithm>
#include <array>

namespace curvet {
namespace {

/// Takes the leading vertices that share a key.
std::span<const CapturedVertex> take_run(std::span<const CapturedVertex>& rest, std::uint32_t value,
                                         std::uint32_t CapturedVertex::* key) {
    const auto end = std::ranges::find_if(rest, [&](const CapturedVertex& vertex) { return vertex.*key != value; });
    const std::span<const CapturedVertex> run{rest.begin(), end};
    rest = rest.subspan(run.size());
    return run;
}

/// How far a point is outside the parallelogram with these corners, which are numbered as CapturedVertex's.
double distance_outside(const std::array<Vec2, 4>& corners, Vec2 point) {
    const double orientation = cross(corners[1] - corners[0], corners[2] - corners[0]) < 0 ? -1 : 1;
    double distance = 0;
    std::size_t from = 2;
    for (const std::size_t to : {0U, 1U, 3U, 2U}) {
        const double outside = orientation * cross(point - corners[from], glm::normalize(corners[to] - corners[from]));
        distance = outside > distance || std::isnan(outside) ? outside : distance;
        from = to;
    }
    return distance;
}

bool continues(const gpu::Source& before, const gpu::Source& after) {
    const bool within = before.segment == after.segment && before.to == after.from;
    const bool across = before.segment + 1 == after.segment && before.to == 1 && after.from == 0;
    return before.shape == after.shape && before.subpath == after.subpath && (within || across);
}

double gap(glm::vec2 a, glm::vec2 b) { return static_cast<double>(glm::distance(a, b)); }

} // namespace

/// The true stroke along one patch, over which `along` runs from 0 to 1.
class VertexErrors::PatchTruth {
public:
    PatchTruth(const Scene& scene, const gpu::Source& source, const Viewport& viewport)
        : stroke_(scene, {source.shape, source.subpath, {source.segment, 0}}, viewport), source_(source),
          picture_{Vec2{0.0}, viewport.size} {}

    [[nodiscard]] ScenePlace place(double along) const { return stroke_.place(t(along)); }
    [[nodiscard]] std::optional<Vec2> half_rib(double along) const { return stroke_.half_rib(t(along)); }
    [[nodiscard]] bool is_in_view(double along) const { return picture_.contains({centre(along), centre(along)}); }

    [[nodiscard]] Vec2 centre(double along) const {
        if (const auto& line = source_.straightened) {
            return lerp(stroke_.centre(line->x), stroke_.centre(line->y), (t(along) - line->x) / (line->y - line->x));
        }
        return stroke_.centre(t(along));
    }

private:
    [[nodiscard]] double t(double along) const { return lerp(source_.from, source_.to, along); }

    TrueStroke stroke_;
    gpu::Source source_;
    Box2 picture_;
};

void VertexErrors::measure(const Capture& capture, const Viewport& viewport) {
    overflowed_ |= capture.overflowed;
    Vertices rest = capture.vertices;
    std::optional<std::pair<gpu::Source, CapturedVertex>> last_end;
    for (std::uint32_t number = 0; number < capture.patches.size() && !capture.overflowed; ++number) {
        Vertices vertices = take_run(rest, number, &CapturedVertex::patch);
        const std::optional<gpu::Source>& source = capture.patches[number].source;
        if (!source) {
            continue;
        }
        const PatchTruth truth{*scene_, *source, viewport};
        measure_levels(capture.patches[number], vertices, truth);
        for (bool first = true; !vertices.empty(); first = false) {
            const Vertices corners = take_run(vertices, vertices.front().step, &CapturedVertex::step);
            const CapturedVertex& start = corners.front();
            measure_step(corners, truth);
            if (last_end && (!first || continues(last_end->first, *source))) {
                // Between patches the direction may jump, at a corner or a cusp.
                const CapturedVertex& end = last_end->second;
                seams_.note(gap(start.centre, end.centre) + (first ? 0 : gap(start.half_rib, end.half_rib)),
                            truth.place(static_cast<double>(start.step) / start.steps),
                            "a step does not start where the last one ends");
            }
            last_end.emplace(*source, corners.back());
        }
    }
}

void VertexErrors::measure_levels(const CapturedPatch& patch, Vertices vertices, const PatchTruth& truth) {
    if (vertices.empty()) {
        for (const double along : {0.5, 0.25, 0.75, 0.0, 1.0}) {
            if (truth.is_in_view(along)) {
                levels_.note(HUGE_VAL, truth.place(along), "a patch in view was dropped");
                return;
            }
        }
        return;
    }
    // A shader's square root may land on either side of a whole number.
    const auto rounded = [&](double factor) {
        return std::clamp<double>(std::ceil(patch.wanted_steps * factor), 1, gpu::max_steps);
    };
    const double steps = vertices.front().steps;
    levels_.note(std::max({rounded(1 - 1e-5) - steps, steps - rounded(1 + 1e-5), 0.0}), truth.place(0),
                 steps < rounded(1) ? "the level is too low" : "the level is too high");
    // Repeats of a vertex are gone unless they differ.
    if (vertices.size() != std::size_t{4} * vertices.front().steps) {
        levels_.note(HUGE_VAL, truth.place(0), "the patch does not have four corners for each step");
    }
}

void VertexErrors::measure_step(Vertices corners, const PatchTruth& truth) {
    const auto along = [&](double within) { return (corners.front().step + within) / corners.front().steps; };
    std::array<Vec2, 4> rectangle{};
    for (const CapturedVertex& vertex : corners) {
        const double end = along(vertex.corner % 2);
        const double off_curve = glm::distance(Vec2{vertex.centre}, truth.centre(end));
        const double off_edge = glm::distance(Vec2{vertex.half_rib}, truth.half_rib(end).value_or(vertex.half_rib));
        const bool blames_rib = off_curve <= max_vertex_error && !(off_edge <= off_curve);
        positions_.note(blames_rib ? off_edge : off_curve, truth.place(end),
                        blames_rib ? "the normal or the width is wrong" : "the vertex is off the curve");
        rectangle.at(vertex.corner % 4) = vertex.position;
    }
    for (const double within : {0.01, 0.25, 0.5, 0.75, 0.99}) {
        const Vec2 centre = truth.centre(along(within));
        const Vec2 half_rib = truth.half_rib(along(within)).value_or(Vec2{0.0});
        cover_.note(
            std::max(distance_outside(rectangle, centre - half_rib), distance_outside(rectangle, centre + half_rib)),
            truth.place(along(within)), "the stroke's edge is outside its triangles");
    }
}

void VertexErrors::add_to(Subject& subject) const {
    if (overflowed_) {
        subject.checks.push_back(
            {"capture", Status::fail, "the vertices overflowed the capture buffer, so they were not checked"});
        return;
    }
    levels_.add_to(subject, false);
    positions_.add_to(subject, true);
    cover_.add_to(subject, false);
    seams_.add_to(subject, false);
}

} // namespace curvet
