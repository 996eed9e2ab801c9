#include "curvet/curves/frames.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// Of `up`, only the part across the tangent counts. Under 1e-9 of it, that part is mostly rounding.
CurveFrame frame_of(Vec3 position, Vec3 tangent, Vec3 up) {
    const Vec3 forward = tangent != Vec3{0.0} ? tangent : Vec3{1, 0, 0};
    Vec3 left = glm::cross(up, forward);
    if (!(glm::length(left) > 1e-9 * glm::length(up))) {
        const Vec3 size = glm::abs(forward);
        const Vec3 level = size.y <= size.x ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
        left = glm::cross(size.z <= glm::min(size.x, size.y) ? Vec3{0, 0, 1} : level, forward);
    }
    const Vec3 top = glm::normalize(glm::cross(forward, left));
    return {position, forward, glm::cross(top, forward), top};
}

Vec3 mirrored(Vec3 v, Vec3 normal) { return v - normal * (2 * glm::dot(v, normal) / glm::dot(normal, normal)); }

} // namespace

CurveFrame world_up_frame(const Path3& path, PathParameter place, Vec3 world_up) {
    return frame_of(point_at(path, place), tangent_at(path, place), world_up);
}

RotationMinimisingFrames::RotationMinimisingFrames(Path3 path, Vec3 first_up)
    : path_(std::move(path)), lengths_(path_) {
    const CurveFrame first = world_up_frame(path_, {}, first_up);
    knots_.push_back({{}, first.forward, first.up});
    for (std::size_t segment = 0; segment < path_.segment_count(); ++segment) {
        const Cubic3 cubic = path_.segment(segment);
        if (cubic.is_point()) {
            continue;
        }
        // The tangent may jump at a joint or a cusp, so each stretch between those starts with a turn on the spot.
        Roots<4> stops;
        std::ranges::for_each(cubic.hodograph().speed_extrema(), [&](double t) { stops.push_back(t); });
        stops.push_back(1);
        double from = 0;
        for (const double to : stops) {
            const Hodograph<Vec3> stretch = cubic.hodograph().moving_part(from, to, cubic.still_speed());
            if (stretch.longest_leg() > 0) {
                knots_.push_back(carried(knots_.back(), {segment, from}, stretch.start_direction()));
                advance_to({segment, to}, stretch.end_direction());
            }
            from = to;
        }
    }
    if (path_.closed()) {
        const Vec3 up = carried(knots_.back(), knots_.back().place, first.forward).up;
        twist_ = std::atan2(glm::dot(up, first.left), glm::dot(up, first.up));
    }
}

/// Double reflection: the first mirror swaps the two points, and the second brings the tangent home. It is exact on a
/// plane or a sphere, and otherwise its error goes with the fifth power of the step.
RotationMinimisingFrames::Knot RotationMinimisingFrames::carried(const Knot& from, PathParameter to,
                                                                 Vec3 forward) const {
    Vec3 chord = from.forward;
    if (from.place.segment == to.segment && from.place.t < to.t) {
        const Cubic3 cubic = path_.segment(to.segment);
        const auto [a, b, c] = cubic.hodograph().between(from.place.t, to.t).legs;
        chord = glm::length(a + b + c) > cubic.still_speed() ? a + b + c : chord;
    }
    const Vec3 up = mirrored(from.up, chord);
    const Vec3 correction = forward - mirrored(from.forward, chord);
    // A reversal has no least turn. It keeps its up.
    return {to, forward, glm::length(correction) > 1e-6 ? mirrored(up, correction) : up};
}

void RotationMinimisingFrames::advance_to(PathParameter to, Vec3 forward) {
    const Knot from = knots_.back();
    const PathParameter middle{to.segment, (from.place.t + to.t) / 2};
    const Knot half_way = carried(from, middle, tangent_at(path_, middle));
    const Knot end = carried(half_way, to, forward);
    // Over a wide turn, two wrong answers could agree.
    const bool settled = glm::dot(from.forward, half_way.forward) > 0.99 &&
                         glm::dot(half_way.forward, forward) > 0.99 &&
                         glm::distance(end.up, carried(from, to, forward).up) < 1e-9;
    if (settled || !(to.t - from.place.t > 1e-12)) {
        knots_.insert(knots_.end(), {half_way, end});
    } else {
        advance_to(middle, half_way.forward);
        advance_to(to, forward);
    }
}

CurveFrame RotationMinimisingFrames::at(PathParameter place) const {
    const PathParameter moving = on_moving_segment(path_, place);
    const Knot& knot = *(std::ranges::upper_bound(knots_, moving, {}, &Knot::place) - 1);
    const Vec3 forward = tangent_at(path_, moving);
    const CurveFrame frame = frame_of(point_at(path_, place), forward, carried(knot, moving, forward).up);
    if (twist_ == 0 || lengths_.length() == 0) {
        return frame;
    }
    const double angle = twist_ * lengths_.distance_at(place) / lengths_.length();
    return frame_of(frame.position, forward, frame.up * std::cos(angle) - frame.left * std::sin(angle));
}

} // namespace curvet
