#include "curvet/validate/own_shaders.hpp"

#include "curvet/gpu/draw_plan.hpp"
#include "curvet/validate/measure.hpp"
#include "curvet/validate/vertex_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>

namespace curvet {
namespace {

/// More vertices than this many times the fewest that would do count as waste.
constexpr double max_waste = 3;

/// A segment as the shaders get it. It is rounded to floats first, so that the rounding is not held against them.
struct Segment {
    ScenePlace start;
    std::array<glm::vec4, 4> points{};
    std::optional<std::size_t> next{}; ///< The index of the segment that continues it.

    [[nodiscard]] Cubic3 exact() const {
        return {{Vec3{points[0]}, Vec3{points[1]}, Vec3{points[2]}, Vec3{points[3]}}};
    }
    [[nodiscard]] ScenePlace place(double t) const {
        return {start.shape, start.subpath, {start.parameter.segment, t}};
    }

    /// What a few float operations on its coordinates may be off by.
    [[nodiscard]] double rounding() const {
        const auto size = [](glm::vec4 point) { return largest_magnitude(Vec3{point}); };
        return 4 * static_cast<double>(std::numeric_limits<float>::epsilon()) *
               size(std::ranges::max(points, {}, size));
    }

    /// Rounding moves a unit normal further the slower the curve is, until at 2 it could point anywhere.
    [[nodiscard]] double normal_slack(double t) const {
        return std::min(2.0, rounding() / glm::length(plan(exact()).hodograph()(t)));
    }
};

struct Vertex {
    double t = 0;
    double side = 0;
    Vec2 position{0.0};

    bool operator==(const Vertex&) const = default;
};

void append_segments(const Shape& shape, ScenePlace start, const Affine& to_pixels, std::vector<Segment>& segments) {
    const Path3& path = shape.subpaths[start.subpath];
    const std::size_t first = segments.size();
    for (std::size_t index = 0; index < path.segment_count(); ++index) {
        start.parameter.segment = index;
        Segment segment{start};
        for (std::size_t k = 0; k < segment.points.size(); ++k) {
            const double width =
                shape.stroke.width.at(path.progress({index, static_cast<double>(k) / 3}), path.closed());
            segment.points[k] = {to_pixels(Vec2{path.segment(index).points[k]}),
                                 (shape.stroke.hairline ? 1 : width * to_pixels.mean_scale()) / 2, 1};
        }
        if (!plan(segment.exact()).is_point()) {
            segment.next = segments.size() + 1;
            segments.push_back(segment);
        }
    }
    if (segments.size() > first) {
        segments.back().next = path.closed() ? std::optional{first} : std::nullopt;
    }
}

/// The furthest that the curve between two parameters is from their chord.
double chord_error(const Cubic2& curve, double from, double to) {
    const Vec2 chord = curve(to) - curve(from);
    double worst = 0;
    for (int sample = 1; sample < 8; ++sample) {
        const Vec2 offset = curve(lerp(from, to, sample / 8.0)) - curve(from);
        const double along =
            chord == Vec2{0.0} ? 0 : std::clamp(glm::dot(offset, chord) / glm::dot(chord, chord), 0.0, 1.0);
        worst = std::max(worst, glm::distance(offset, chord * along));
    }
    return worst;
}

/// The fewest even steps whose chords, run at constant speed, stay within the tolerance of the curve at the same t.
/// That asks more than the chord error does, so that following a curve's speed along a straight line is not called
/// waste.
std::size_t fewest_steps(const Cubic2& curve, double tolerance) {
    // A step of 1/n misses its middle by the second derivative there over 8n^2, and that is largest in an end step.
    const auto error = [&](double steps) {
        return std::max(glm::length(curve.second_derivative(0.5 / steps)),
                        glm::length(curve.second_derivative(1 - 0.5 / steps))) /
               (8 * steps * steps);
    };
    // One step is measured at its middle, where an S shape has no error, so the count starts from two.
    std::size_t steps = 2;
    while (steps < 4096 && error(static_cast<double>(steps)) > tolerance) {
        ++steps;
    }
    return steps;
}

class Measurements {
public:
    explicit Measurements(double tolerance) : tolerance_(tolerance), chords_("chord error", tolerance * 1.02, "px") {}

    /// The vertices are in order of t and side, without repeats.
    void measure(const Segment& segment, const std::vector<Vertex>& vertices) {
        const Cubic2 curve = plan(segment.exact());
        if (vertices.empty()) {
            deviation_.note(HUGE_VAL, segment.place(0), "the patch has no vertices");
            return;
        }
        std::size_t steps = 0;
        double previous = 0;
        for (const Vertex& vertex : vertices) {
            measure_deviation(segment, vertex);
            if (vertex.t > previous) {
                chords_.note(chord_error(curve, previous, vertex.t), segment.place((previous + vertex.t) / 2),
                             "the curve is too far from its chord");
                previous = vertex.t;
                ++steps;
            }
        }
        for (const auto& [t, end] : {std::pair{vertices.front().t, 0.0}, {vertices.back().t, 1.0}}) {
            cracks_.note(glm::distance(curve(t), curve(end)), segment.place(end), "the vertices stop short of the end");
        }
        const std::size_t needed = fewest_steps(curve, tolerance_);
        vertices_ += vertices.size();
        rows_ += steps + 1;
        needed_rows_ += needed + 1;
        if (steps > needed && steps - needed > most_wasted_) {
            most_wasted_ = steps - needed;
            most_wasteful_ = segment.place(0);
        }
    }

    /// Where the true edges meet, so must the vertices. A corner leaves a wedge open, which is a join's to fill.
    void measure_joint(const Segment& before, const std::vector<Vertex>& ending, const Segment& after,
                       const std::vector<Vertex>& starting) {
        const double turn = glm::distance(plan(before.exact()).tangent(1), plan(after.exact()).tangent(0));
        const double radius = after.exact().points[0].z;
        const double opening = (turn + before.normal_slack(1) + after.normal_slack(0)) * radius +
                               std::abs(before.exact().points[3].z - radius);
        for (const Vertex& end : ending) {
            const auto start = std::ranges::find_if(
                starting, [&](const Vertex& vertex) { return vertex.t == 0 && vertex.side == end.side; });
            if (end.t == 1 && start != starting.end()) {
                const double gap = glm::distance(end.position, start->position) - std::abs(end.side) * opening;
                cracks_.note(std::max(gap - after.rounding(), 0.0), after.place(0),
                             "a patch does not start where the last one ends");
            }
        }
    }

    void add_to(Subject& subject) const {
        deviation_.add_to(subject, true);
        chords_.add_to(subject, true);
        cracks_.add_to(subject, false);
        if (rows_ > 0) {
            const double waste = static_cast<double>(rows_) / static_cast<double>(needed_rows_);
            subject.checks.push_back(
                {"wasted vertices", status_of(waste <= max_waste),
                 fmt::format("{}{} vertices, {:.2f} times what the fewest even steps need; the limit is {}",
                             waste <= max_waste ? "" : describe(most_wasteful_) + " wastes most: ", vertices_, waste,
                             max_waste)});
        }
    }

private:
    void measure_deviation(const Segment& segment, const Vertex& vertex) {
        const Vec3 truth = segment.exact()(vertex.t);
        const Vec2 velocity = plan(segment.exact()).hodograph()(vertex.t);
        const double offset = vertex.side * truth.z;
        const double turn = segment.normal_slack(vertex.t);
        const Vec2 normal = turn < 2 ? perpendicular(glm::normalize(velocity)) : Vec2{0.0};
        const double error = glm::distance(vertex.position, Vec2{truth} + normal * offset);
        const bool flipped = glm::distance(vertex.position, Vec2{truth} - normal * offset) < error / 100;
        deviation_.note(std::max(error - segment.rounding() - std::abs(offset) * turn, 0.0), segment.place(vertex.t),
                        flipped ? "the normal is flipped" : "the vertex is off the stroke");
    }

    double tolerance_;
    Measure deviation_{"deviation", max_vertex_error, "px"};
    Measure chords_;
    Measure cracks_{"cracks", 1.0 / 256, "px"};
    std::size_t vertices_ = 0;
    std::size_t rows_ = 0;
    std::size_t needed_rows_ = 0;
    std::size_t most_wasted_ = 0;
    ScenePlace most_wasteful_;
};

/// Each patch's distinct vertices. One with no valid coordinate is kept as a vertex with no valid position.
void append_by_patch(const gpu::Records& records, std::size_t count, std::vector<std::vector<Vertex>>& patches) {
    const std::size_t first = patches.size();
    patches.resize(first + count);
    for (const gpu::Record& record : records.list) {
        const Vertex vertex{static_cast<double>(record.second.x), static_cast<double>(record.second.y),
                            Vec2{record.first}};
        const bool valid =
            vertex.t >= 0 && vertex.t <= 1 && std::isfinite(vertex.side + vertex.position.x + vertex.position.y);
        patches[first + std::min<std::size_t>(record.words.x, count - 1)].push_back(
            valid ? vertex : Vertex{vertex.t >= 0 && vertex.t <= 1 ? vertex.t : 0, 0, Vec2{HUGE_VAL}});
    }
    for (std::vector<Vertex>& vertices : std::span{patches}.subspan(first)) {
        std::ranges::sort(vertices, {}, [](const Vertex& vertex) { return std::tie(vertex.t, vertex.side); });
        vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
    }
}

} // namespace

OwnShaderValidator::OwnShaderValidator(const gpu::Probe& probe, const OwnShaders& shaders)
    : draw_(probe.load(harness(shaders, probe.route()))), tolerance_(shaders.tolerance),
      max_level_(probe.device().max_tessellation_level) {}

Subject OwnShaderValidator::validate(std::string name, const Scene& scene, const Viewport& viewport) const {
    check(scene);
    std::vector<Segment> segments;
    for (std::size_t shape = 0; shape < scene.shapes.size(); ++shape) {
        for (std::size_t subpath = 0; subpath < scene.shapes[shape].subpaths.size(); ++subpath) {
            append_segments(scene.shapes[shape], {shape, subpath, {}},
                            viewport.transform * scene.shapes[shape].transform, segments);
        }
    }

    Subject subject{std::move(name)};
    // Small draws keep a driver's faults with large ones from being blamed on the shaders.
    const std::size_t per_draw = std::max(gpu::max_vertices_per_draw / ((max_level_ + 1) * (max_level_ + 1)), 1U);
    std::vector<std::vector<Vertex>> patches;
    for (std::size_t first = 0; first < segments.size(); first += per_draw) {
        const std::size_t count = std::min(per_draw, segments.size() - first);
        std::vector<glm::vec4> points;
        for (const Segment& segment : std::span{segments}.subspan(first, count)) {
            points.insert(points.end(), segment.points.begin(), segment.points.end());
        }
        const gpu::Records records = draw_(points, 256 * count);
        if (records.overflowed) {
            subject.checks.push_back({"capture", Status::fail, "the vertices overflowed the capture buffer"});
            return subject;
        }
        append_by_patch(records, count, patches);
    }

    Measurements measurements{tolerance_};
    for (std::size_t i = 0; i < segments.size(); ++i) {
        measurements.measure(segments[i], patches[i]);
        if (const std::optional<std::size_t> next = segments[i].next) {
            measurements.measure_joint(segments[i], patches[i], segments[*next], patches[*next]);
        }
    }
    measurements.add_to(subject);
    return subject;
}

} // namespace curvet
