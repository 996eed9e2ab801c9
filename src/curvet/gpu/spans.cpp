#include "curvet/gpu/spans.hpp"

#include "curvet/gpu/turning.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::gpu {

Cubic2 SpanReader::segment(std::size_t index) const { return plan(path_->segment(index)); }

PieceEnd SpanReader::end_at(PathParameter place, Vec2 direction) const {
    const double progress = path_->progress(place);
    const Stroke& stroke = shape_->stroke;
    return {.rib = direction,
            .radius = stroke.hairline ? 0.5 : stroke.width.at(progress, path_->closed()) * pen_->scale / 2,
            .color = shape_->color.at(progress, path_->closed())};
}

Vec2 SpanReader::direction_from(PathParameter place) const {
    Vec2 direction{0.0};
    for (; place.segment < path_->segment_count() && direction == Vec2{0.0}; place = {place.segment + 1, 0}) {
        direction = segment(place.segment).tangent(place.t);
    }
    return glm::normalize(pen_->from_path.linear * (direction == Vec2{0.0} ? Vec2{1, 0} : direction));
}

/// Cuts go at the stops of width and colour, and where the curve is slowest: there it turns hardest, or has a cusp.
void SpanReader::find_cuts(std::size_t index, const Hodograph2& velocity, double from, double to) const {
    cuts_.clear();
    if (cone_cosine(velocity.between(from, to)) < least_cone_cosine) {
        const auto acceleration = velocity.squared_length().derivative().derivative();
        for (const double t : velocity.speed_extrema()) {
            // A pause without a turn is so flat a minimum that the sign of the acceleration is only rounding.
            const double speed = glm::length(velocity(t)) / velocity.longest_leg();
            if (speed < (acceleration(t) > 0 ? 0.3 : 1e-3)) {
                cuts_.push_back(t);
            }
        }
    }
    const bool closed = path_->closed();
    const auto start = static_cast<double>(index);
    for (const std::size_t stretches : {shape_->stroke.width.stretches(closed), shape_->color.stretches(closed)}) {
        const double per_segment = static_cast<double>(stretches) / static_cast<double>(path_->segment_count());
        const auto last = static_cast<std::size_t>((start + to) * per_segment);
        for (auto stop = static_cast<std::size_t>((start + from) * per_segment) + 1; stop <= last; ++stop) {
            const double t = static_cast<double>(stop) / per_segment - start;
            if (t > 1e-9 && t < 1 - 1e-9) {
                cuts_.push_back(t);
            }
        }
    }
    std::erase_if(cuts_, [&](double t) { return t <= from || t >= to; });
    cuts_.push_back(to);
    std::ranges::sort(cuts_);
}

void SpanReader::read(const Contour& contour, std::vector<Span>& spans) const {
    spans.clear();
    const bool uniform = !shape_->stroke.width.varies() && !shape_->color.varies();
    for (std::size_t index = contour.from.segment; index <= contour.to.segment; ++index) {
        const Cubic2 cubic = segment(index);
        const double still = cubic.still_speed();
        const Hodograph2 velocity = cubic.hodograph();
        double from = index == contour.from.segment ? contour.from.t : 0;
        find_cuts(index, velocity, from, index == contour.to.segment ? contour.to.t : 1);
        bool starts_segment = true;
        for (const double to : cuts_) {
            Hodograph2 part = velocity.moving_part(from, to, still);
            if (to <= from || part.longest_leg() <= still) {
                continue;
            }
            for (Vec2& leg : part.legs) {
                leg = pen_->from_path.linear * leg;
            }
            Span& span =
                spans.emplace_back(Span{.piece = {.curve = pen_->from_path(cubic.between(from, to)),
                                                  .velocity = part,
                                                  .duration = to - from,
                                                  .ends = {end_at({index, from}, part.start_direction()),
                                                           end_at({index, to}, part.end_direction())},
                                                  .source = Source{source_.shape, source_.subpath, index, from, to}},
                                        .starts_segment = starts_segment,
                                        .straight = total_turning(part) < 1e-12});
            if (span.straight && uniform) {
                const Vec2 leg = (part.legs[0] + part.legs[1] + part.legs[2]) / 3.0;
                span.piece.velocity = {{leg, leg, leg}};
                span.piece.curve = Cubic2::line(span.piece.curve.points[0], span.piece.curve.points[3]);
                span.piece.source = Source{source_.shape, source_.subpath, index, from, to, Vec2{from, to}};
            }
            starts_segment = false;
            from = to;
        }
    }
    if (spans.empty()) {
        const Vec2 point = pen_->from_path(segment(contour.from.segment)(contour.from.t));
        const Vec2 direction = direction_from(contour.from);
        const PieceEnd end = end_at(contour.from, direction);
        spans.push_back({.piece = {.curve = Cubic2::line(point, point),
                                   .velocity = {{direction, direction, direction}},
                                   .duration = 1e-12,
                                   .ends = {end, end}},
                         .straight = true});
    }
}

} // namespace curvet::gpu
