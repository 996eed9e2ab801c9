#include "curvet/reference/stroker.hpp"

#include "curvet/reference/dashes.hpp"
#include "curvet/reference/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

namespace curvet::reference {
namespace {

constexpr double pixel_tolerance = 1.0 / 400;
constexpr float color_tolerance = 1.0F / 256;

/// The largest angle between two legs, which no two tangents exceed; infinite beyond a right angle.
double turning_bound(const Hodograph2& hodograph) {
    const auto tangent_of_angle = [](Vec2 a, Vec2 b) {
        if (a == Vec2{0.0} || b == Vec2{0.0}) {
            return 0.0;
        }
        return glm::dot(a, b) > 0 ? std::abs(cross(a, b)) / glm::dot(a, b) : HUGE_VAL;
    };
    const auto& [a, b, c] = hodograph.legs;
    return std::max({tangent_of_angle(a, b), tangent_of_angle(b, c), tangent_of_angle(a, c)});
}

/// A path in the space where its pen is round, and the tools to draw along it.
class PathStroker {
public:
    PathStroker(const Path2& path, const Shape& shape, const Stroke& stroke, const Affine& to_pixels, Outline& outline)
        : path_(&path), stroke_(&stroke), color_(&shape.color), to_pixels_(to_pixels), sweep_(outline, to_pixels),
          picture_centre_(Vec2{outline.picture_size()} / 2.0), stretch_(glm::length(to_pixels.disc_extent())),
          tolerance_(pixel_tolerance * std::numbers::sqrt2 / stretch_) {}

    void draw(const Dash& dash) {
        std::optional<Place> previous;
        for (std::size_t segment = dash.from.segment; segment <= dash.to.segment; ++segment) {
            const double from = segment == dash.from.segment ? dash.from.t : 0;
            const double to = segment == dash.to.segment ? dash.to.t : 1;
            const Segment curve = segment_at(segment);
            const Hodograph2 part = curve.between(from, to);
            if (from >= to || part.start_direction() == Vec2{0.0}) {
                continue;
            }
            const Place start = place(curve, from, part.start_direction());
            if (previous) {
                add_join(*previous, start.direction);
            } else if (!dash.joined_at_start) {
                add_cap(start, -start.direction);
            }
            previous = turned(sweep_segment(curve, start, from, to), part.end_direction());
        }
        if (!previous) {
            const Place dot = place(segment_at(dash.from.segment), dash.from.t, direction_leaving(dash.from));
            add_cap(dot, -dot.direction);
            add_cap(dot, dot.direction);
        } else if (dash.joined_at_end) {
            add_join(*previous, direction_leaving({0, 0}));
        } else {
            add_cap(*previous, previous->direction);
        }
        sweep_.lift();
    }

private:
    struct Segment {
        std::size_t index = 0;
        Cubic2 cubic;
        double still = 0;

        [[nodiscard]] Hodograph2 between(double from, double to) const {
            return cubic.hodograph().moving_part(from, to, still);
        }
    };

    struct Place {
        Vec2 point{0.0};
        Vec2 direction{0.0};
        double radius = 0;
        Color color;

        [[nodiscard]] Rib rib() const { return {point, perpendicular(direction), -radius, radius}; }
    };

    [[nodiscard]] Segment segment_at(std::size_t index) const {
        const Cubic2 cubic = path_->segment(index);
        return {index, cubic, cubic.still_speed()};
    }

    [[nodiscard]] Place place(const Segment& segment, double t, Vec2 direction) const {
        const double progress = path_->progress({segment.index, t});
        return {segment.cubic(t), direction, stroke_->width.at(progress, path_->closed()) / 2,
                color_->at(progress, path_->closed())};
    }

    /// A path that never moves points along x.
    [[nodiscard]] Vec2 direction_leaving(PathParameter from) const {
        for (std::size_t segment = from.segment; segment < path_->segment_count(); ++segment) {
            const Vec2 tangent = path_->segment(segment).tangent(segment == from.segment ? from.t : 0);
            if (tangent != Vec2{0.0}) {
                return tangent;
            }
        }
        return {1, 0};
    }

    /// Whether everything within `slack` of the rib is outside the picture.
    [[nodiscard]] bool is_hidden(const Rib& rib, double slack) const {
        const Vec2 offset = picture_centre_ - to_pixels_(rib.centre);
        const Vec2 along = to_pixels_.linear * rib.normal;
        const double nearest = std::clamp(glm::dot(offset, along) / glm::dot(along, along), rib.low, rib.high);
        return glm::distance(offset, along * nearest) > glm::length(picture_centre_) + slack * stretch_ + 1;
    }

    /// Turns a rib about its centre until its normal is `target`, which is `angle` away.
    void pivot(const Rib& rib, Vec2 target, double angle) {
        const double radius = std::max(-rib.low, rib.high);
        if (angle == 0 || is_hidden(rib, radius * std::abs(angle))) {
            return;
        }
        Rib next = rib;
        if (std::abs(angle) < 1 && radius * angle * angle / 8 <= tolerance_) {
            next.normal = target;
            sweep_.step(rib, next);
            return;
        }
        next.normal = Affine::rotate(angle / 2)(rib.normal);
        pivot(rib, next.normal, angle / 2);
        pivot(next, target, angle / 2);
    }

    /// The direction jumps only where the curve stands still, and there the normal sweeps on the spot: a disc, at a
    /// cusp.
    Place turned(Place place, Vec2 direction) {
        if (place.direction != direction) {
            pivot(place.rib(), perpendicular(direction), signed_angle(place.direction, direction));
        }
        place.direction = direction;
        return place;
    }

    /// How far one straight step can be from the truth. An arc of length L that turns by a lies within La/4 of its
    /// chord, and so does the evolute, whose length is the change in the radius of curvature.
    [[nodiscard]] static double step_error(const Hodograph2& part, double span, double turn, const Place& from,
                                           const Place& to) {
        const auto& [a, b, c] = part.legs;
        const auto [slowest, fastest] = std::minmax({glm::length(a), glm::length(b), glm::length(c)});
        const auto [least, most] = std::minmax({2 * cross(a, b), cross(a, c), 2 * cross(b, c)});
        const double radius = std::max(from.radius, to.radius);
        const double tightest = 3 * span * std::pow(slowest, 3) / (1 + turn * turn) / std::abs(std::max(-least, most));
        const double widest = least * most > 0 ? 3 * span * std::pow(fastest, 3) / std::max(least, -most) : radius;
        const double evolute = tightest < radius ? std::min(widest, radius) - tightest : 0;
        const double taper = std::abs(to.radius - from.radius) * (turn + 1 - slowest / fastest);
        return ((3 * span * fastest + radius * turn + evolute) * turn + taper) / 4;
    }

    /// Sweeps from `start`, which is at t = from, and returns the place at t = to.
    Place sweep_interval(const Segment& segment, const Place& start, double from, double to) {
        const Hodograph2 part = segment.between(from, to);
        if (part.longest_leg() <= segment.still) {
            return start;
        }
        const Place first{start.point, part.start_direction(), start.radius, start.color};
        const Place last = place(segment, to, part.end_direction());
        const double turn = turning_bound(part);
        const double radius = std::max(first.radius, last.radius);
        const double travel = 3 * (to - from) * part.longest_leg() + std::abs(last.radius - first.radius);
        const bool hidden = is_hidden(first.rib(), travel + radius * std::min(turn, 2.0));
        const glm::vec4 fade = glm::abs(last.color.straight() - first.color.straight());
        const bool fine = turn < 1 && step_error(part, to - from, turn, first, last) <= tolerance_ &&
                          glm::all(glm::lessThanEqual(fade, glm::vec4{color_tolerance}));
        if (!hidden && !fine && to - from > 1e-15) {
            const double middle = (from + to) / 2;
            return sweep_interval(segment, sweep_interval(segment, start, from, middle), middle, to);
        }
        sweep_.set_color(lerp(first.color, last.color, hidden ? 0 : 0.5));
        turned(start, first.direction);
        if (!hidden) {
            sweep_.step(first.rib(), last.rib());
        }
        return last;
    }

    /// Width and colour are linear between their stops, so each stretch between two is swept on its own.
    Place sweep_segment(const Segment& segment, Place place, double from, double to) {
        std::vector<double> stops{to};
        const auto index = static_cast<double>(segment.index);
        for (const std::size_t count :
             {stroke_->width.stretches(path_->closed()), color_->stretches(path_->closed())}) {
            const double spacing = static_cast<double>(path_->segment_count()) / static_cast<double>(count);
            for (auto stop = static_cast<std::size_t>((index + from) / spacing) + 1; stop < count; ++stop) {
                const double t = static_cast<double>(stop) * spacing - index;
                if (t >= to - 1e-9) {
                    break;
                }
                stops.push_back(t);
            }
        }
        std::ranges::sort(stops);
        for (const double stop : stops) {
            if (stop == to || stop > from + 1e-9) {
                place = sweep_interval(segment, place, from, stop);
                from = stop;
            }
        }
        return place;
    }

    void add_cap(const Place& end, Vec2 outwards) {
        sweep_.set_color(end.color);
        const Vec2 side = perpendicular(outwards);
        if (stroke_->cap == Cap::round) {
            pivot({end.point, -side, 0, end.radius}, side, std::numbers::pi);
        } else if (stroke_->cap == Cap::square) {
            const Vec2 left = end.point + side * end.radius;
            const Vec2 right = end.point - side * end.radius;
            sweep_.add_convex_polygon({left, right, right + outwards * end.radius, left + outwards * end.radius});
        }
    }

    void add_join(const Place& corner, Vec2 leaving) {
        const double angle = signed_angle(corner.direction, leaving);
        if (angle == 0) {
            return;
        }
        sweep_.set_color(corner.color);
        const double outer_side = angle > 0 ? -1 : 1;
        const Vec2 before = perpendicular(corner.direction) * outer_side;
        const Vec2 after = perpendicular(leaving) * outer_side;
        if (stroke_->join == Join::round) {
            pivot({corner.point, before, 0, corner.radius}, after, angle);
            return;
        }
        const Vec2 from = corner.point + before * corner.radius;
        const Vec2 to = corner.point + after * corner.radius;
        const bool mitered = stroke_->join == Join::miter && std::cos(angle / 2) * stroke_->miter_limit >= 1;
        const Vec2 tip = mitered ? from + corner.direction * corner.radius * std::tan(std::abs(angle) / 2) : from;
        sweep_.add_convex_polygon({corner.point, from, tip, to});
    }

    const Path2* path_;
    const Stroke* stroke_;
    const Profile<Color>* color_;
    Affine to_pixels_;
    Sweep sweep_;
    Vec2 picture_centre_;
    double stretch_; ///< No length grows by more than this on the way to pixels.
    double tolerance_;
};

} // namespace

Outline stroke_outline(const Shape& shape, const Viewport& viewport) {
    Outline outline{viewport.size};
    const Affine to_pixels = viewport.transform * shape.transform;
    const bool hairline = shape.stroke.hairline;
    const Stroke pen = hairline ? Stroke{.width = 1.0, .cap = Cap::round, .join = Join::round} : shape.stroke;
    if (pen.max_width() == 0 || to_pixels.determinant() == 0) {
        return outline;
    }
    const MayShow may_show = [&](Vec2 centre, double radius) {
        const Vec2 middle = Vec2{viewport.size} / 2.0;
        const double ink = (radius + (hairline ? 0 : pen.max_width() / 2 * pen.reach()));
        return glm::distance(to_pixels(centre), middle) <=
               glm::length(middle) + ink * glm::length(to_pixels.disc_extent()) + 1;
    };
    for (const Path3& subpath : shape.subpaths) {
        const Path2 path = plan(subpath);
        const Path2 under_pen = hairline ? path.mapped(to_pixels) : path;
        PathStroker stroker{under_pen, shape, pen, hairline ? Affine{} : to_pixels, outline};
        for_each_dash(path, shape.stroke, may_show, [&](const Dash& dash) { stroker.draw(dash); });
    }
    return outline;
}

} // namespace curvet::reference
