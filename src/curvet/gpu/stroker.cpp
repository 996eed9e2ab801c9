#include "curvet/gpu/stroker.hpp"

#include "curvet/gpu/chop.hpp"
#include "curvet/gpu/crop.hpp"
#include "curvet/gpu/spans.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <ranges>

namespace curvet::gpu {
namespace {

/// Differences below this many pixels, at the highest zoom, are not drawn.
constexpr double invisible = 0.01 / max_zoom;

enum class Corner : std::uint8_t { smooth, cusp, round, miter, bevel };

/// Where a walk along a piece first gets further than a diameter from `site`; infinite if it never does.
double leaves_at(const Piece& piece, Vec2 site, bool backwards) {
    const double diameter = 2 * piece.radius();
    const auto is_clear = [&](double t) { return glm::distance(piece.curve(backwards ? 1 - t : t), site) > diameter; };
    double t = std::max(1.1 * diameter / (3 * piece.duration * piece.velocity.longest_leg()), 1e-9);
    while (t < 1 && !is_clear(t)) {
        t *= 1.4;
    }
    if (t < 1) {
        return t;
    }
    return is_clear(1) ? 1 : HUGE_VAL;
}

class ContourStroker {
public:
    ContourStroker(const Shape& shape, const PatchWriter& writer)
        : writer_(&writer), cap_(shape.stroke.hairline ? Cap::round : shape.stroke.cap),
          join_(shape.stroke.hairline ? Join::round : shape.stroke.join), miter_limit_(shape.stroke.miter_limit),
          may_use_discs_(!shape.color.varies() &&
                         (shape.stroke.hairline ||
                          (!shape.stroke.width.varies() &&
                           !needs_ribs_everywhere(writer.pen(), shape.stroke.max_width() * writer.pen().scale / 2)))) {}

    void stroke(const SpanReader& reader, const Contour& contour) {
        reader.read(contour, spans_);
        const bool is_loop = contour.joins_before && contour.joins_after && spans_.front().piece.source;
        corners_.clear();
        for (std::size_t i = 0; i + (is_loop ? 0 : 1) < spans_.size(); ++i) {
            Span& next = spans_[(i + 1) % spans_.size()];
            corners_.push_back(classify(spans_[i].piece.ends[1], next.piece.ends[0].rib, next.starts_segment));
        }
        if (may_use_discs_) {
            place_discs(cap_ == Cap::butt || contour.joins_before, cap_ == Cap::butt || contour.joins_after, is_loop);
        }

        const bool is_dot = !spans_.front().piece.source;
        if (is_dot && cap_ == Cap::butt) {
            return;
        }
        if (is_dot || !contour.joins_before) {
            add_cap(spans_.front(), 0);
        }
        // The closing join may merge into the first span, so that span waits for it, but keeps its place in the order.
        const bool closing_merged = is_loop && merge_corner(corners_.back(), spans_.back(), spans_.front());
        for (std::size_t i = 0; i + 1 < spans_.size(); ++i) {
            const bool merged = merge_corner(corners_[i], spans_[i], spans_[i + 1]);
            chop(spans_[i].piece, *writer_);
            if (!merged) {
                add_corner(corners_[i], spans_[i].piece, spans_[i + 1].piece.ends[0].rib);
            }
        }
        Span& last = spans_.back();
        const bool capped = is_dot || !contour.joins_after;
        const bool cap_merged = capped && merge_cap(last, 1);
        chop(last.piece, *writer_);
        if (capped && !cap_merged) {
            add_cap(last, 1);
        } else if (!capped && !closing_merged) {
            Vec2 leaving = is_loop ? spans_.front().piece.ends[0].rib : reader.direction_from({0, 0});
            add_corner(classify(last.piece.ends[1], leaving, true), last.piece, leaving);
        }
    }

private:
    /// A turn too slight to see is removed by giving `leaving` the arriving rib.
    [[nodiscard]] Corner classify(const PieceEnd& arriving, Vec2& leaving, bool between_segments) const {
        const double radius = arriving.radius * writer_->pen().stretch();
        const double turn = glm::distance(arriving.rib, leaving);
        if (turn < 1e-3 && radius * turn < invisible) {
            leaving = arriving.rib;
            return Corner::smooth;
        }
        if (!between_segments) {
            return Corner::cusp;
        }
        // For a small turn the three joins differ by radius * turn^2 / 8.
        if (join_ == Join::round || (turn < 0.1 && radius * turn * turn / 8 < invisible)) {
            return Corner::round;
        }
        const double half_turn_cosine = glm::length(arriving.rib + leaving) / 2;
        return join_ == Join::miter && half_turn_cosine * miter_limit_ >= 1 ? Corner::miter : Corner::bevel;
    }

    /// From any point within a radius of the path, follow the path while it gets nearer. That ends at the foot of a
    /// normal, or at a join or cap, all of which cover the point, unless it is a butt cap or a bevel. So a disc about
    /// the path is inside the stroke once the path has been a diameter away from the last of those, on both sides.
    void place_discs(bool flat_start, bool flat_end, bool is_loop) {
        walk_from_flat_sites(false, flat_start, is_loop);
        walk_from_flat_sites(true, flat_end, is_loop);
        for (Span& span : spans_) {
            span.piece.ends[0].round = span.piece.has_disc_at(0);
            span.piece.ends[1].round = span.piece.has_disc_at(1);
        }
    }

    /// Whether a walk enters a span at a bevel or, if no corner is there, at a flat cap.
    [[nodiscard]] bool enters_flat(std::size_t span, bool backwards, bool flat_cap) const {
        const std::size_t corner = backwards ? span : (span + spans_.size() - 1) % spans_.size();
        return corner < corners_.size() ? corners_[corner] == Corner::bevel : flat_cap;
    }

    void walk_from_flat_sites(bool backwards, bool flat_cap, bool is_loop) {
        const std::size_t count = spans_.size();
        const std::size_t steps = is_loop ? 2 * count : count;
        const std::size_t entry = backwards ? 3 : 0;
        std::optional<Vec2> site;
        for (std::size_t step = 0; step < steps; ++step) {
            const std::size_t i = backwards ? count - 1 - step % count : step % count;
            Piece& piece = spans_[i].piece;
            if (enters_flat(i, backwards, flat_cap)) {
                site = piece.curve.points[entry];
            }
            const double clear = site ? leaves_at(piece, *site, backwards) : 0;
            if (clear <= 1) {
                site.reset();
            }
            const double first_disc = clear < 1 ? clear : HUGE_VAL;
            (backwards ? piece.discs_to : piece.discs_from) = backwards ? 1 - first_disc : first_disc;
        }
    }

    /// Draws a corner as part of the spans on both sides where that is exact, which saves its patches.
    [[nodiscard]] static bool merge_corner(Corner corner, Span& before, Span& after) {
        PieceEnd& arriving = before.piece.ends[1];
        PieceEnd& leaving = after.piece.ends[0];
        const double half_turn_sine = glm::distance(arriving.rib, leaving.rib) / 2;
        if (!arriving.round || !leaving.round || corner == Corner::bevel) {
            return corner == Corner::smooth;
        }
        if (corner != Corner::miter) {
            arriving.reach = leaving.reach = half_turn_sine;
            return true;
        }
        // Up to a right angle, lines that run on to the tip stay inside each other if they are 1.1 radii long.
        const auto can_run_on = [&](const Span& span) {
            return span.straight && span.piece.length() > 1.1 * arriving.radius;
        };
        if (!can_run_on(before) || !can_run_on(after) || half_turn_sine < 0.05 || half_turn_sine > 0.70711) {
            return false;
        }
        arriving.round = leaving.round = false;
        arriving.reach = leaving.reach = half_turn_sine / std::sqrt(1 - half_turn_sine * half_turn_sine);
        return true;
    }

    [[nodiscard]] bool merge_cap(Span& span, std::size_t side) const {
        PieceEnd& end = span.piece.ends[side];
        if (cap_ == Cap::butt || !end.round || (cap_ == Cap::square && !span.straight)) {
            return cap_ == Cap::butt;
        }
        end.round = cap_ == Cap::round;
        end.reach = 1;
        return true;
    }

    void add_cap(Span& span, std::size_t side) const {
        if (merge_cap(span, side)) {
            return;
        }
        const PieceEnd end{.rib = span.piece.ends[side].rib,
                           .radius = span.piece.ends[side].radius,
                           .color = span.piece.ends[side].color};
        const Vec2 point = span.piece.curve.points[3 * side];
        if (cap_ == Cap::round) {
            const Vec2 from = side == 0 ? -end.rib : end.rib;
            add_pivot(point, end, {from, -from}, true);
        } else if (end.radius > 0) {
            const Vec2 along = end.rib * end.radius;
            chop({.curve = side == 0 ? Cubic2::line(point - along, point) : Cubic2::line(point, point + along),
                  .velocity = {{along, along, along}},
                  .duration = 1.0 / 3,
                  .ends = {end, end}},
                 *writer_);
        }
    }

    void add_corner(Corner corner, const Piece& before, Vec2 leaving) const {
        const PieceEnd& arriving = before.ends[1];
        const Vec2 point = before.curve.points[3];
        if (corner == Corner::smooth) {
            return;
        }
        if (corner == Corner::round || corner == Corner::cusp) {
            add_pivot(point, arriving, {arriving.rib, leaving}, corner == Corner::round);
            return;
        }
        const double outwards = cross(arriving.rib, leaving) > 0 ? -arriving.radius : arriving.radius;
        const Vec2 from = perpendicular(arriving.rib) * outwards;
        const Vec2 to = perpendicular(leaving) * outwards;
        if (corner == Corner::bevel) {
            crop({point, {from, to}, arriving.color}, *writer_);
            return;
        }
        const Vec2 sum = arriving.rib + leaving;
        const Vec2 tip = (from + to) * (2 / glm::dot(sum, sum));
        crop({point, {from, tip}, arriving.color}, *writer_);
        crop({point, {tip, to}, arriving.color}, *writer_);
    }

    void add_pivot(Vec2 point, const PieceEnd& style, std::array<Vec2, 2> ribs, bool outer_side_only) const {
        const double angle = signed_angle(ribs[0], ribs[1]);
        const int parts = 1 + static_cast<int>(std::abs(angle) / 1.4);
        PieceEnd from{.rib = ribs[0], .radius = style.radius, .color = style.color};
        for (int part = 1; part <= parts; ++part) {
            PieceEnd to = from;
            to.rib = part == parts ? ribs[1] : Affine::rotate(angle * part / parts)(ribs[0]);
            chop({.curve = Cubic2::line(point, point),
                  .velocity = {{from.rib, (from.rib + to.rib) / 2.0, to.rib}},
                  .ends = {from, to},
                  .outer_side_only = outer_side_only},
                 *writer_);
            from = to;
        }
    }

    const PatchWriter* writer_;
    Cap cap_;
    Join join_;
    double miter_limit_;
    bool may_use_discs_;
    std::vector<Span> spans_;
    std::vector<Corner> corners_; ///< The corner after each span that has a successor.
};

} // namespace

void append_stroke(const Shape& shape, std::size_t shape_index, const Affine& scene_to_window, PatchBlock& block) {
    const Stroke& stroke = shape.stroke;
    const Affine to_window = scene_to_window * shape.transform;
    if ((stroke.max_width() == 0 && !stroke.hairline) || !std::isnormal(to_window.determinant())) {
        return;
    }
    const Pen pen = stroke.hairline ? Pen{.from_path = to_window} : Pen::of(to_window);
    block.traits.general_pens |= pen.to_pixels != Affine{} || stroke.width.varies() || shape.color.varies();
    // Path 0 is what a cleared pixel holds.
    const PatchWriter writer{block, pen, static_cast<std::uint32_t>(shape_index + 1),
                             (stroke.hairline ? flag_hairline : 0U) | (stroke.dash.empty() ? 0U : flag_dashed) |
                                 (shape.color.varies() ? flag_many_colors : 0U)};
    const double margin = stroke.hairline ? 1 : stroke.max_width() / 2 * stroke.reach() * pen.scale * pen.stretch();

    ContourStroker stroker{shape, writer};
    for (std::size_t subpath = 0; subpath < shape.subpaths.size(); ++subpath) {
        const SpanReader reader{shape, shape_index, subpath, pen};
        const Contours contours = contours_near_window(shape.subpaths[subpath], stroke, to_window, margin);
        block.traits.cropped |= contours.some_left_out;
        for (const Contour& contour : contours.list) {
            stroker.stroke(reader, contour);
        }
    }
}

} // namespace curvet::gpu
