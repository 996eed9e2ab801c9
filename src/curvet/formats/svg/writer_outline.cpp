#include "curvet/formats/svg/writer_outline.hpp"

#include "curvet/formats/svg/writer_dashes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace curvet::svg_writer {
namespace {

constexpr std::size_t max_points = 1 << 23;

/// The pen at one place.
struct Rib {
    Vec2 centre{0.0};
    Vec2 direction{1, 0};
    double radius = 0;
    Color color;

    [[nodiscard]] Vec2 left() const { return centre - perpendicular(direction) * radius; }
    [[nodiscard]] Vec2 right() const { return centre + perpendicular(direction) * radius; }
    [[nodiscard]] Rib facing(Vec2 other) const { return {centre, other, radius, color}; }
};

float difference(Color a, Color b) {
    const glm::vec4 each = glm::abs(a.straight() - b.straight());
    return std::max({each.r, each.g, each.b, each.a});
}

double distance_to_chord(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 chord = to - from;
    const double t = chord == Vec2{0.0} ? 0 : glm::dot(point - from, chord) / glm::dot(chord, chord);
    return glm::distance(point, from + chord * std::clamp(t, 0.0, 1.0));
}

/// Gathers what ribs sweep. Steps that go forwards on both sides share one polygon.
class Polygons {
public:
    explicit Polygons(Tolerance tolerance)
        : per_unit_(std::pow(10, std::ceil(-std::log10(tolerance.distance / 3)))), color_tolerance_(tolerance.color) {}

    /// What follows has this colour, or one within half the tolerance.
    void use_color(Color color) {
        if (patches_.empty() || difference(patches_.back().color, color) > color_tolerance_ / 2) {
            end_strip();
            patches_.push_back({color});
        }
    }

    void sweep(const Rib& from, const Rib& to) {
        const Vec2 a = from.left();
        const Vec2 b = to.left();
        const Vec2 c = to.right();
        const Vec2 d = from.right();
        const double share = cross(b - a, c - b) / cross(d - a, c - b);
        const double other_share = cross(b - a, d - a) / cross(d - a, c - b);
        if (share > 0 && share < 1 && other_share > 0 && other_share < 1) {
            const Vec2 crossing = lerp(a, d, share);
            add({a, b, crossing});
            add({d, c, crossing});
        } else if (cross(c - a, d - b) < 0) {
            add({a, b, c, d});
        } else {
            if (left_.empty() || left_.back() != a || right_.back() != d) {
                end_strip();
                left_ = {a};
                right_ = {d};
            }
            left_.push_back(b);
            right_.push_back(c);
            count(2);
        }
    }

    void add(std::vector<Vec2> corners) {
        double area = 0;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        }
        if (area < 0) {
            std::ranges::reverse(corners);
        }
        if (area != 0) {
            count(corners.size());
            emit(std::move(corners));
        }
    }

    [[nodiscard]] std::vector<Patch> finish() {
        end_strip();
        return std::move(patches_);
    }

private:
    void count(std::size_t points) {
        points_ += points;
        if (points_ > max_points) {
            throw InputError("the outline of a stroke that varies needs too many points for SVG");
        }
    }

    void emit(std::vector<Vec2> corners) {
        for (Vec2& corner : corners) {
            corner = glm::round(corner * per_unit_) / per_unit_;
        }
        corners.erase(std::ranges::unique(corners).begin(), corners.end());
        if (corners.size() > 2) {
            patches_.back().polygons.push_back(polyline(corners, true).mapped(to_3d<Vec2>));
        }
    }

    void end_strip() {
        left_.insert(left_.end(), right_.rbegin(), right_.rend());
        emit(std::exchange(left_, {}));
        right_.clear();
    }

    double per_unit_; ///< Points are rounded to the few decimals that the tolerance needs.
    float color_tolerance_;
    std::vector<Patch> patches_;
    std::vector<Vec2> left_;
    std::vector<Vec2> right_;
    std::size_t points_ = 0;
};

class Outliner {
public:
    Outliner(const Path2& path, const Stroke& stroke, const Profile<Color>& color, Tolerance tolerance, Polygons& out)
        : path_(&path), stroke_(&stroke), color_(&color), tolerance_(tolerance), out_(&out) {}

    void draw(const Dash& dash) {
        std::optional<Rib> last;
        for (const Span& span : dash.spans) {
            const Rib first = rib_at(span.segment, span.from);
            if (last) {
                join(*last, first.direction);
            } else if (!dash.joined_at_start || span.from == span.to) {
                cap(first.facing(-first.direction));
            }
            last = sweep(span, first);
        }
        if (last && dash.joined_at_end && dash.spans.back().from < dash.spans.back().to) {
            join(*last, rib_at(0, 0).direction);
        } else if (last) {
            cap(*last);
        }
    }

private:
    /// Where the curve stands still, it faces the way in which it will leave.
    [[nodiscard]] Rib rib_at(std::size_t segment, double t) const {
        Vec2 direction = path_->segment(segment).tangent(t);
        for (std::size_t i = segment + 1; direction == Vec2{0.0}; ++i) {
            direction = i < path_->segment_count() ? path_->segment(i).tangent(0) : Vec2{1, 0};
        }
        const double progress = path_->progress({segment, t});
        const double width = stroke_->hairline ? 1 : stroke_->width.at(progress, path_->closed());
        return {path_->segment(segment)(t), direction, width / 2, color_->at(progress, path_->closed())};
    }

    /// Width and colour are linear between their stops, so no step passes over one.
    Rib sweep(const Span& span, Rib rib) {
        const auto index = static_cast<double>(span.segment);
        for (double from = span.from; from < span.to;) {
            double to = span.to;
            for (const std::size_t count :
                 {stroke_->width.stretches(path_->closed()), color_->stretches(path_->closed())}) {
                const double spacing = static_cast<double>(path_->segment_count()) / static_cast<double>(count);
                const double stop = (std::floor((index + from) / spacing + 1e-6) + 1) * spacing - index;
                to = count > 0 && stop > from ? std::min(to, stop) : to;
            }
            const Rib next = rib_at(span.segment, to);
            halve({span.segment, from, to}, rib, next);
            from = to;
            rib = next;
        }
        return rib;
    }

    /// Whether straight edges follow both sides, and the envelope of ribs that cross, closely enough.
    [[nodiscard]] bool is_straight(const Span& span, const Rib& from, const Rib& to) const {
        const auto& [a, b, c] = path_->segment(span.segment).between(span.from, span.to).hodograph().legs;
        const double length = glm::length(a) + glm::length(b) + glm::length(c);
        if (difference(from.color, to.color) > tolerance_.color && length > 50 * tolerance_.distance) {
            return false;
        }
        const double radius = std::max(from.radius, to.radius);
        return std::ranges::all_of(std::array{0.2, 0.5, 0.8}, [&](double share) {
            const Rib rib = rib_at(span.segment, lerp(span.from, span.to, share));
            const double turn =
                glm::distance(from.direction, rib.direction) + glm::distance(rib.direction, to.direction);
            const bool may_cross = 2 * radius * turn > length;
            return distance_to_chord(rib.left(), from.left(), to.left()) <= 0.75 * tolerance_.distance &&
                   distance_to_chord(rib.right(), from.right(), to.right()) <= 0.75 * tolerance_.distance &&
                   turn < 0.5 && (!may_cross || std::min(length, radius * turn) * turn <= 4 * tolerance_.distance);
        });
    }

    void halve(const Span& span, const Rib& from, const Rib& to) {
        const bool at_cusp = span.to - span.from < 1e-9;
        if (!at_cusp && !is_straight(span, from, to)) {
            const double t = (span.from + span.to) / 2;
            const Rib middle = rib_at(span.segment, t);
            halve({span.segment, span.from, t}, from, middle);
            halve({span.segment, t, span.to}, middle, to);
            return;
        }
        out_->use_color(lerp(from.color, to.color, 0.5));
        if (at_cusp) {
            const double angle = signed_angle(from.direction, to.direction);
            sector(from, from.left(), angle, to.left());
            sector(from, from.right(), angle, to.right());
        } else {
            out_->sweep(from, to);
        }
    }

    void sector(const Rib& rib, Vec2 from, double angle, Vec2 to) {
        const double steps =
            std::ceil(std::abs(angle) * std::max(std::sqrt(rib.radius / (6 * tolerance_.distance)), 1.0));
        const auto count = static_cast<int>(std::min<double>(steps, max_points));
        std::vector<Vec2> corners{rib.centre, from};
        for (int i = 1; i < count; ++i) {
            corners.push_back(Affine::rotate(angle * i / count)(from - rib.centre) + rib.centre);
        }
        corners.push_back(to);
        out_->add(std::move(corners));
    }

    void cap(const Rib& end) {
        out_->use_color(end.color);
        if (stroke_->cap == Cap::round || stroke_->hairline) {
            sector(end, end.left(), std::numbers::pi, end.right());
        } else if (stroke_->cap == Cap::square) {
            const Vec2 onwards = end.direction * end.radius;
            out_->add({end.left(), end.left() + onwards, end.right() + onwards, end.right()});
        }
    }

    void join(const Rib& before, Vec2 leaving) {
        const double angle = signed_angle(before.direction, leaving);
        const Rib after = before.facing(leaving);
        const Vec2 from = angle > 0 ? before.left() : before.right();
        const Vec2 to = angle > 0 ? after.left() : after.right();
        out_->use_color(before.color);
        if (stroke_->join == Join::round || stroke_->hairline) {
            sector(before, from, angle, to);
        } else if (stroke_->join == Join::miter && std::cos(angle / 2) * stroke_->miter_limit >= 1) {
            out_->add(
                {before.centre, from, from + before.direction * before.radius * std::tan(std::abs(angle) / 2), to});
        } else {
            out_->add({before.centre, from, to});
        }
    }

    const Path2* path_;
    const Stroke* stroke_;
    const Profile<Color>* color_;
    Tolerance tolerance_;
    Polygons* out_;
};

} // namespace

std::vector<Patch> outline_of(std::span<const Path3> subpaths, const Stroke& stroke, const Profile<Color>& color,
                              const Affine& to_pen, Tolerance tolerance) {
    Polygons polygons{tolerance};
    for (const Path3& subpath : subpaths) {
        const Path2 path = plan(subpath);
        const Path2 under_pen = path.mapped(to_pen);
        Outliner outliner{under_pen, stroke, color, tolerance, polygons};
        for (const Dash& dash : dashes_of(path, stroke)) {
            outliner.draw(dash);
        }
    }
    return polygons.finish();
}

} // namespace curvet::svg_writer
