#include "curvet/reference/sweep.hpp"

#include <algorithm>
#include <array>

namespace curvet::reference {
namespace {

/// The way round the quadrilateral a, b, c, d: the sign of the cross product of its diagonals.
int orientation(Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return cross(c - a, d - b) < 0 ? -1 : 1; }

} // namespace

void Sweep::set_color(Color color) {
    if (color_ != color) {
        lift();
        outline_->begin_layer(color);
        color_ = color;
    }
}

void Sweep::step(const Rib& from, const Rib& to) {
    // The offsets at which the ribs cross. If they do not, the whole of both lies above their low ends.
    const double turn = cross(from.normal, to.normal);
    double from_pivot = cross(to.centre - from.centre, to.normal) / turn;
    double to_pivot = cross(to.centre - from.centre, from.normal) / turn;
    if (!(from_pivot >= from.low && from_pivot <= from.high && to_pivot >= to.low && to_pivot <= to.high)) {
        from_pivot = from.low;
        to_pivot = to.low;
    }
    const int below = orientation(from.at(from.low), to.at(to.low), to.at(to_pivot), from.at(from_pivot));
    const int above = orientation(from.at(from_pivot), to.at(to_pivot), to.at(to.high), from.at(from.high));

    if (last_rib_ != from) {
        lift();
    }
    add_rib(from, last_motion_, {from_pivot, below, above});
    add_edge(from.at(from.low), to.at(to.low), below);
    add_edge(from.at(from_pivot), to.at(to_pivot), above - below);
    add_edge(to.at(to.high), from.at(from.high), above);
    last_rib_ = to;
    last_motion_ = {to_pivot, below, above};
}

void Sweep::add_convex_polygon(std::initializer_list<Vec2> corners) {
    const Vec2 first = *corners.begin();
    double area = 0;
    Vec2 previous = first;
    for (const Vec2 corner : corners) {
        area += cross(previous - first, corner - first);
        previous = corner;
    }
    for (const Vec2 corner : corners) {
        add_edge(previous, corner, area < 0 ? -1 : 1);
        previous = corner;
    }
}

void Sweep::lift() {
    if (last_rib_) {
        add_rib(*last_rib_, last_motion_, {});
    }
    last_rib_.reset();
    last_motion_ = {};
}

void Sweep::add_edge(Vec2 from, Vec2 to, int winding) {
    if (winding != 0 && from != to) {
        outline_->add_edge(to_pixels_(from), to_pixels_(to), winding);
    }
}

/// The two steps that share a rib run along it in opposite directions, so it is boundary only where they differ.
void Sweep::add_rib(const Rib& rib, Motion arriving, Motion leaving) {
    const auto [lower, upper] = std::minmax(arriving.pivot, leaving.pivot);
    const std::array stops{rib.low, lower, upper, rib.high};
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        add_edge(rib.at(stops[i]), rib.at(stops[i + 1]), arriving.just_above(stops[i]) - leaving.just_above(stops[i]));
    }
}

} // namespace curvet::reference
