#include "curvet/validate/shader_errors.hpp"

#include "curvet/validate/vertex_errors.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

/// More vertices than this many times the fewest that would do count as waste.
constexpr double max_waste = 3;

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

    void measure(const ShaderSegment& segment, const std::vector<ShaderVertex>& vertices) {
        const Cubic2 curve = plan(segment.exact());
        if (vertices.empty()) {
            deviation_.note(HUGE_VAL, segment.place(0), "the patch has no vertices");
            return;
        }
        std::size_t steps = 0;
        double previous = 0;
        for (const ShaderVertex& vertex : vertices) {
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
    void measure_joint(const ShaderSegment& before, const std::vector<ShaderVertex>& ending, const ShaderSegment& after,
                       const std::vector<ShaderVertex>& starting) {
        const double turn = glm::distance(plan(before.exact()).tangent(1), plan(after.exact()).tangent(0));
        const double radius = after.exact().points[0].z;
        const double opening = (turn + before.normal_slack(1) + after.normal_slack(0)) * radius +
                               std::abs(before.exact().points[3].z - radius);
        for (const ShaderVertex& end : ending) {
            const auto start = std::ranges::find_if(
                starting, [&](const ShaderVertex& vertex) { return vertex.t == 0 && vertex.side == end.side; });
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
    void measure_deviation(const ShaderSegment& segment, const ShaderVertex& vertex) {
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

} // namespace

void check_shader_output(const std::vector<ShaderSegment>& segments,
                         const std::vector<std::vector<ShaderVertex>>& patches, double tolerance, Subject& subject) {
    Measurements measurements{tolerance};
    for (std::size_t i = 0; i < segments.size(); ++i) {
        measurements.measure(segments[i], patches[i]);
        if (const std::optional<std::size_t> next = segments[i].next) {
            measurements.measure_joint(segments[i], patches[i], segments[*next], patches[*next]);
        }
    }
    measurements.add_to(subject);
}

} // namespace curvet
