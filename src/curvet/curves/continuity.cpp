#include "curvet/curves/continuity.hpp"

#include "curvet/curves/curvature.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace curvet {
namespace {

template <Point V> Continuity classify(const Cubic<V>& before, const Cubic<V>& after, double tolerance) {
    const double size = std::max(before.hodograph().longest_leg(), after.hodograph().longest_leg());
    const double slack = tolerance * size + before.rounding_noise() + after.rounding_noise();
    const auto agree = [](V a, V b, double allowed) { return glm::distance(a, b) <= allowed; };
    if (!agree(before.points[3], after.points[0], slack)) {
        return Continuity::disconnected;
    }
    if (before.is_point() || after.is_point()) {
        return Continuity::c0;
    }
    const double slowest = std::min(glm::length(before.derivative(1)), glm::length(after.derivative(0)));
    const double lever = slowest > 1e3 * slack ? slowest : size;
    if (!agree(before.tangent(1), after.tangent(0), 3 * slack / lever)) {
        return Continuity::c0;
    }
    const bool c1 = agree(before.derivative(1), after.derivative(0), 3 * slack);
    if (c1 && agree(before.second_derivative(1), after.second_derivative(0), 12 * slack)) {
        return Continuity::c2;
    }
    const auto bend = [](const Cubic<V>& cubic, double t) {
        return is_collinear(cubic) ? V{0.0} : curvature_vector(cubic, t);
    };
    if (agree(bend(before, 1), bend(after, 0), 12 * slack / (lever * lever))) {
        return Continuity::g2;
    }
    return c1 ? Continuity::c1 : Continuity::g1;
}

/// Finds the two segments that meet at a joint, looking through those of no length.
class JointSides {
public:
    template <Point V>
    explicit JointSides(const Path<V>& path) : segments_(path.segment_count()), closed_(path.closed()) {
        for (std::size_t i = 0; i < segments_; ++i) {
            if (!path.segment(i).is_point()) {
                moving_.push_back(i);
            }
        }
    }

    [[nodiscard]] std::size_t count() const { return segments_ - (closed_ ? 0 : 1); }

    [[nodiscard]] std::pair<std::size_t, std::size_t> of(std::size_t joint) const {
        const auto next = std::ranges::upper_bound(moving_, joint);
        const bool wraps = closed_ && !moving_.empty();
        const std::size_t last = wraps ? moving_.back() : joint;
        const std::size_t first = wraps ? moving_.front() : (joint + 1) % segments_;
        return {next != moving_.begin() ? *(next - 1) : last, next != moving_.end() ? *next : first};
    }

private:
    std::vector<std::size_t> moving_;
    std::size_t segments_;
    bool closed_;
};

template <Point V> double handle_length(const Cubic<V>& cubic, double end) {
    const double length = glm::length(cubic.hodograph()(end));
    const double size = cubic.hodograph().longest_leg();
    // Rounding would turn a shorter handle by more than a joint tolerates.
    return length > std::max(1e-5 * size, cubic.still_speed()) ? length : size / 3;
}

template <Point V> void align(Cubic<V>& before, Cubic<V>& after, Keep keep, Continuity wanted) {
    if (before.is_point() || after.is_point()) {
        throw std::invalid_argument("a segment of no length has no direction to join");
    }
    const double share = std::array{0.5, 0.0, 1.0}.at(static_cast<std::size_t>(keep));
    const V point = lerp(before.points[3], after.points[0], share);
    const V blend = lerp(before.tangent(1), after.tangent(0), share);
    // Opposite tangents have no half way.
    const V direction = glm::length(blend) > 1e-9 ? glm::normalize(blend) : before.tangent(1);
    double behind = handle_length(before, 1);
    double ahead = handle_length(after, 0);
    if (wanted == Continuity::c1) {
        behind = ahead = lerp(behind, ahead, share);
    }
    const auto fit = [&](V& end, V& handle, V offset, Keep side) {
        // A kept handle is not rewritten, which would round it, unless it has to be drawn out.
        if (keep != side || glm::distance(end, handle) < glm::length(offset) / 2) {
            end = point;
            handle = point + offset;
        }
    };
    fit(before.points[3], before.points[2], -direction * behind, Keep::before);
    fit(after.points[0], after.points[1], direction * ahead, Keep::after);
}

template <Point V> Path<V> aligned(const Path<V>& path, std::size_t index, Keep keep, Continuity wanted) {
    const JointSides sides{path};
    if (index >= sides.count()) {
        throw std::invalid_argument("the path has no such joint");
    }
    const auto [first, second] = sides.of(index);
    Cubic<V> before = path.segment(first);
    Cubic<V> after = path.segment(second);
    align(before, after, keep, wanted);
    std::vector<V> points = path.control_points();
    points[3 * first + 2] = before.points[2];
    points[3 * second + 1] = after.points[1];
    return Path<V>{std::move(points), path.closed()};
}

} // namespace

std::string_view name(Continuity continuity) {
    constexpr std::array<std::string_view, 6> names{"disconnected", "C0", "G1", "C1", "G2", "C2"};
    return names.at(static_cast<std::size_t>(continuity));
}

template <Point V> Joint joint(const Cubic<V>& before, const Cubic<V>& after, double tolerance) {
    return {.continuity = classify(before, after, tolerance),
            .speed_before = glm::length(before.derivative(1)),
            .speed_after = glm::length(after.derivative(0))};
}

template <Point V> std::vector<Joint> joints(const Path<V>& path, double tolerance) {
    const JointSides sides{path};
    std::vector<Joint> result;
    for (std::size_t i = 0; i < sides.count(); ++i) {
        const auto [before, after] = sides.of(i);
        result.push_back(joint(path.segment(before), path.segment(after), tolerance));
    }
    return result;
}

template <Point V> void make_g1(Cubic<V>& before, Cubic<V>& after, Keep keep) {
    align(before, after, keep, Continuity::g1);
}

template <Point V> void make_c1(Cubic<V>& before, Cubic<V>& after, Keep keep) {
    align(before, after, keep, Continuity::c1);
}

template <Point V> Path<V> with_g1_joint(const Path<V>& path, std::size_t index, Keep keep) {
    return aligned(path, index, keep, Continuity::g1);
}

template <Point V> Path<V> with_c1_joint(const Path<V>& path, std::size_t index, Keep keep) {
    return aligned(path, index, keep, Continuity::c1);
}

template Joint joint(const Cubic2&, const Cubic2&, double);
template Joint joint(const Cubic3&, const Cubic3&, double);
template std::vector<Joint> joints(const Path2&, double);
template std::vector<Joint> joints(const Path3&, double);
template void make_g1(Cubic2&, Cubic2&, Keep);
template void make_g1(Cubic3&, Cubic3&, Keep);
template void make_c1(Cubic2&, Cubic2&, Keep);
template void make_c1(Cubic3&, Cubic3&, Keep);
template Path2 with_g1_joint(const Path2&, std::size_t, Keep);
template Path3 with_g1_joint(const Path3&, std::size_t, Keep);
template Path2 with_c1_joint(const Path2&, std::size_t, Keep);
template Path3 with_c1_joint(const Path3&, std::size_t, Keep);

} // namespace curvet
