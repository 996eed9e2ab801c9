#include "curvet/formats/opendrive/plan_view.hpp"

#include "curvet/curves/arc_length.hpp"

#include <algorithm>

namespace curvet::opendrive {
namespace {

/// What ASAM's checker allows.
constexpr double allowed_mismatch = 1e-3;
/// In radians: a helix of over a hundred turns.
constexpr double max_turning = 1000;

Vec2 turned(Vec2 point, double angle) { return point * std::cos(angle) + perpendicular(point) * std::sin(angle); }

/// a + b p + c p^2 + d p^3, for p from 0 to `range`.
Cubic2 from_powers(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double range) {
    b *= range;
    c *= range * range;
    d *= range * range * range;
    return {{a, a + b / 3.0, a + (2.0 * b + c) / 3.0, a + b + c + d}};
}

/// v as a cubic in u. It ends where its arc length is reached, which is before u reaches that.
Cubic2 read_poly3(const Node& node, double length) {
    const Cubic2 longer = from_powers({0, node.number("a", 0)}, {1, node.number("b", 0)}, {0, node.number("c", 0)},
                                      {0, node.number("d", 0)}, length);
    return longer.between(0, parameter_at_length(longer, length));
}

Cubic2 read_param_poly3(const Node& node, double length) {
    const auto pair = [&](std::string_view u, std::string_view v) {
        return Vec2{node.number(u, 0), node.number(v, 0)};
    };
    const Cubic2 cubic = from_powers(pair("aU", "aV"), pair("bU", "bV"), pair("cU", "cV"), pair("dU", "dV"),
                                     lower_case(node.text("pRange")) == "arclength" ? length : 1);
    if (const double measured = arc_length(cubic); !(std::abs(measured - length) <= allowed_mismatch)) {
        node.warn(fmt::format("a paramPoly3 is {:.4f} m long, but declares {:.4f} m", measured, length));
    }
    return cubic;
}

std::variant<Clothoid, Cubic3> read_shape(const Node& geometry, double length, const Placement& placement) {
    const Vec2 start = turned({geometry.number("x"), geometry.number("y")}, placement.heading) + Vec2{placement.shift};
    const double heading = geometry.number("hdg") + placement.heading;
    const auto placed = [&](const Cubic2& local) {
        Cubic3 cubic;
        std::ranges::transform(local.points, cubic.points.begin(),
                               [&](Vec2 point) { return Vec3{start + turned(point, heading), 0}; });
        return cubic;
    };
    const auto clothoid = [&](double first, double last) {
        if (std::max(std::abs(first), std::abs(last)) * length > max_turning) {
            geometry.fail(fmt::format("a geometry may turn by at most {} radians", max_turning));
        }
        return Clothoid{start, heading, first, (last - first) / length};
    };
    if (geometry.child("line")) {
        return clothoid(0, 0);
    }
    if (const Node arc = geometry.child("arc")) {
        return clothoid(arc.number("curvature"), arc.number("curvature"));
    }
    if (const Node spiral = geometry.child("spiral")) {
        return clothoid(spiral.number("curvStart"), spiral.number("curvEnd"));
    }
    if (const Node poly = geometry.child("poly3")) {
        return placed(read_poly3(poly, length));
    }
    if (const Node poly = geometry.child("paramPoly3")) {
        return placed(read_param_poly3(poly, length));
    }
    geometry.fail("a geometry must hold a line, arc, spiral, poly3 or paramPoly3");
}

} // namespace

std::vector<RoadSegment> read_plan_view(const Node& road, const Placement& placement) {
    std::vector<Node> geometries = road.child("planView").children("geometry");
    sort_records(geometries, "s");
    std::vector<RoadSegment> segments;
    double station = 0;
    double drift = 0;
    for (const Node& geometry : geometries) {
        const double length = geometry.number("length");
        if (length < 0) {
            geometry.warn("left out a geometry whose length is below 0");
        }
        if (length < 1e-9) {
            continue;
        }
        const double declared = geometry.number("s", station + drift);
        if (std::abs(declared - station - drift) > allowed_mismatch) {
            geometry.warn(
                fmt::format("a geometry has s = {:.4f}, but those before it are {:.4f} m long", declared, station));
            drift = declared - station;
        }
        segments.push_back({station, station + length, read_shape(geometry, length, placement)});
        station += length;
    }
    if (const double declared = road.number("length", station);
        !segments.empty() && std::abs(declared - station) > allowed_mismatch) {
        road.warn(fmt::format("its geometries are {:.4f} m long, but it declares {:.4f} m", station, declared));
    }
    return segments;
}

} // namespace curvet::opendrive
