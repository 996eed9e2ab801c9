#include "curvet/formats/svg/path_builder.hpp"

#include "curvet/scene/affine.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

namespace curvet::svg {

void PathBuilder::move_to(Vec2 point) {
    end_subpath(false);
    start_ = current_ = point;
    if (options_.with_vertices) {
        first_vertex_ = outline_.vertices.size();
        outline_.vertices.push_back({point});
    }
}

void PathBuilder::add(const Cubic2& segment) {
    append(segment);
    add_vertex(segment, segment);
}

void PathBuilder::append(const Cubic2& segment) {
    append_segment(points_, segment);
    current_ = segment.points[3];
}

/// Ends a command that ran from the start of `first` to the end of `last`. One of no length keeps the direction.
void PathBuilder::add_vertex(const Cubic2& first, const Cubic2& last) {
    if (options_.with_vertices) {
        Vertex& from = outline_.vertices.back();
        from.leaving = first.is_point() ? from.arriving : first.tangent(0);
        outline_.vertices.push_back({current_, last.is_point() ? from.leaving : last.tangent(1)});
    }
}

void PathBuilder::arc_to(ArcShape shape, Vec2 point) {
    if (point == current_) {
        return;
    }
    // On the unit circle that the ellipse is an image of. Radii too small to span the chord grow until they do.
    Affine to_ellipse = Affine::rotate(shape.rotation) * Affine::scale(glm::abs(shape.radii));
    Vec2 half_chord = to_ellipse.inverse()((point - current_) / 2.0);
    if (!std::isnormal(glm::length(half_chord))) {
        line_to(point);
        return;
    }
    const double growth = std::max(glm::length(half_chord), 1.0);
    to_ellipse = to_ellipse * Affine::scale(growth);
    half_chord /= growth;
    // The arcsine is so steep at 1 that rounding would visibly tilt a half circle.
    const double sine = glm::length(half_chord);
    const double half_small_arc = sine > 1 - 1e-14 ? std::numbers::pi / 2 : std::asin(sine);
    const double sweep =
        2 * (shape.large ? std::numbers::pi - half_small_arc : half_small_arc) * (shape.clockwise ? 1 : -1);

    // A cubic strays from a quarter circle by 2.8e-4 radii, and that falls with the sixth power of the angle.
    const double radius = largest_magnitude(shape.radii) * growth;
    const double per_quarter = std::clamp(std::pow(2.8e-4 * radius / options_.arc_tolerance, 1.0 / 6), 1.0, 256.0);
    const int count =
        std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / (std::numbers::pi / 2) * per_quarter - 1e-9)));
    const double step = sweep / count;
    const double handle = 4.0 / 3 * std::tan(std::abs(step) / 4);
    const Vec2 start = current_;
    const auto heading = [&](double angle) { return to_ellipse(Affine::rotate(angle - sweep / 2)(half_chord / sine)); };
    Cubic2 first;
    Cubic2 last;
    for (int i = 1; i <= count; ++i) {
        const double angle = step * i;
        const Vec2 end = i == count ? point : start + heading(angle / 2) * (2 * std::sin(std::abs(angle) / 2));
        last = {{current_, current_ + heading(angle - step) * handle, end - heading(angle) * handle, end}};
        first = i == 1 ? last : first;
        append(last);
    }
    add_vertex(first, last);
}

void PathBuilder::close() {
    // Relative commands that return to the start miss it by rounding. A line over that gap would point anywhere.
    double magnitude = 0;
    for (const Vec2 point : points_) {
        magnitude = std::max(magnitude, largest_magnitude(point));
    }
    if (points_.empty()) {
        points_.push_back(start_);
    } else if (largest_magnitude(current_ - start_) <=
               1e-14 * magnitude * std::sqrt(static_cast<double>(points_.size()))) {
        std::replace(points_.end() - 3, points_.end(), current_, start_);
        current_ = start_;
    }
    end_subpath(true);
    const Cubic2 closing = Cubic2::line(std::exchange(current_, start_), start_);
    add_vertex(closing, closing);
    if (options_.with_vertices) {
        outline_.vertices.back().leaving = outline_.vertices[first_vertex_].leaving;
        first_vertex_ = outline_.vertices.size() - 1;
    }
}

Outline PathBuilder::finish() && {
    end_subpath(false);
    return std::move(outline_);
}

void PathBuilder::end_subpath(bool closed) {
    if (!points_.empty()) {
        // The buffer is kept for the next subpath.
        std::vector<Vec3> points;
        points.reserve(points_.size() + 3);
        std::ranges::transform(points_, std::back_inserter(points), to_3d<Vec2>);
        outline_.subpaths.emplace_back(std::move(points), closed);
        points_.clear();
    }
}

} // namespace curvet::svg
