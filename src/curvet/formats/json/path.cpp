#include "curvet/formats/json/path.hpp"

#include "curvet/curves/b_spline.hpp"
#include "curvet/curves/bezier.hpp"
#include "curvet/curves/c2_spline.hpp"
#include "curvet/curves/catmull_rom.hpp"
#include "curvet/curves/chaikin.hpp"
#include "curvet/curves/hermite.hpp"
#include "curvet/curves/kochanek_bartels.hpp"
#include "curvet/curves/timed_path.hpp"
#include "curvet/formats/json/path_types.hpp"
#include "curvet/scene/scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;
using Points = std::vector<Vec3>;

constexpr std::array end_names{"mirror"sv, "repeat"sv, "zero"sv, "omit"sv};
constexpr double max_degree = 32;
constexpr double max_rounds = 16;

std::size_t read_count(const Node& node, double lowest, double highest) {
    const double value = node.number(lowest, highest);
    node.expect(value == std::floor(value), "a whole number");
    return static_cast<std::size_t>(value);
}

double read_alpha(const Node& path, double otherwise) {
    const auto alpha = path.find("alpha");
    return alpha ? alpha->number(0, 1) : otherwise;
}

double read_tension(const Node& path) {
    const auto tension = path.find("tension");
    return tension ? read_signed(*tension) : 0;
}

EndRule read_ends(const Node& path) {
    const auto ends = path.find("ends");
    return ends ? static_cast<EndRule>(ends->choice(end_names)) : EndRule::mirror;
}

/// Empty if the path has none.
std::vector<double> read_times(const Node& path, const Points& points, bool closed) {
    const auto node = path.find("times");
    if (!node || points.empty()) {
        return {};
    }
    std::vector<double> times = node->list(read_signed);
    node->blamed_for([&] { return durations(times, points.size() - (closed ? 0 : 1)); });
    return times;
}

Points read_tangents(const Node& node, const Points& points) {
    Points tangents = node.list(read_point);
    if (tangents.size() != points.size()) {
        node.fail("a Hermite path needs one tangent for each point");
    }
    return tangents;
}

Path3 read_catmull_rom(const Node& path, const Points& points, bool closed) {
    return catmull_rom(points, {read_alpha(path, 0.5), read_tension(path), read_ends(path), closed});
}

Path3 read_cardinal(const Node& path, const Points& points, bool closed) {
    return catmull_rom(points, {0, read_tension(path), read_ends(path), closed});
}

Path3 read_hermite(const Node& path, const Points& points, bool closed) {
    const Points leaving = read_tangents(path.at("tangents"), points);
    const auto in_tangents = path.find("in_tangents");
    const Points arriving = in_tangents ? read_tangents(*in_tangents, points) : leaving;
    std::vector<HermiteKey<Vec3>> keys;
    for (const double time : read_times(path, points, closed)) {
        const std::size_t i = keys.size() % points.size();
        keys.push_back({time, points[i], arriving[i], leaving[i]});
    }
    return keys.empty() ? hermite(points, arriving, leaving, closed)
                        : Path3{hermite_keys(keys).path().control_points(), closed};
}

Path3 read_bezier(const Node& path, const Points& points, bool closed) {
    BezierPathOptions options{.closed = closed};
    if (const auto degree = path.find("degree")) {
        options.degree = read_count(*degree, 1, max_degree);
    }
    if (const auto tolerance = path.find("tolerance")) {
        options.tolerance = tolerance->number(1 / max_magnitude, max_magnitude);
    }
    return bezier_path(points, options);
}

Path3 read_polyline(const Node& /*path*/, const Points& points, bool closed) { return polyline(points, closed); }

Path3 read_b_spline(const Node& path, const Points& points, bool closed) {
    return b_spline(points, {read_ends(path), closed});
}

Path3 read_kochanek_bartels(const Node& path, const Points& points, bool closed) {
    std::vector<Tcb> shapes(points.size());
    for (const auto& [key, member] :
         {std::pair{"tension", &Tcb::tension}, {"continuity", &Tcb::continuity}, {"bias", &Tcb::bias}}) {
        if (const auto node = path.find(key)) {
            const std::vector<double> values =
                node->value().is_array() ? node->list(read_signed) : std::vector(points.size(), read_signed(*node));
            if (values.size() != points.size()) {
                node->fail("expected a number, or one for each point");
            }
            for (std::size_t i = 0; i < values.size(); ++i) {
                shapes[i].*member = values[i];
            }
        }
    }
    return kochanek_bartels(points, {std::move(shapes), read_times(path, points, closed), read_ends(path), closed});
}

Path3 read_c2(const Node& path, const Points& points, bool closed) {
    const auto tangent = [&](std::string_view key) {
        const auto node = path.find(key);
        return node ? std::optional{read_point(*node)} : std::nullopt;
    };
    return c2_spline(points, {read_alpha(path, 0), tangent("start_tangent"), tangent("end_tangent"), closed});
}

Path3 read_chaikin(const Node& path, const Points& points, bool closed) {
    const auto rounds = path.find("iterations");
    return rounds ? polyline(cut_corners(points, read_count(*rounds, 0, max_rounds), closed), closed)
                  : chaikin(points, closed);
}

struct PathType {
    std::string_view name;
    Path3 (*read)(const Node& path, const Points& points, bool closed);
    std::array<std::string_view, 5> own_keys{};

    [[nodiscard]] bool has(std::string_view key) const {
        return !key.empty() && std::ranges::find(own_keys, key) != own_keys.end();
    }
};

constexpr std::array types{
    PathType{"catmull-rom", read_catmull_rom, {"alpha", "tension", "ends"}},
    PathType{"hermite", read_hermite, {"tangents", "in_tangents", "times"}},
    PathType{"bezier", read_bezier, {"degree", "tolerance"}},
    PathType{"polyline", read_polyline},
    PathType{"cardinal", read_cardinal, {"tension", "ends"}},
    PathType{"b-spline", read_b_spline, {"ends"}},
    PathType{"kochanek-bartels", read_kochanek_bartels, {"tension", "continuity", "bias", "times", "ends"}},
    PathType{"c2", read_c2, {"alpha", "start_tangent", "end_tangent"}},
    PathType{"chaikin", read_chaikin, {"iterations"}},
};

constexpr auto type_names = [] {
    std::array<std::string_view, types.size()> names;
    std::ranges::transform(types, names.begin(), &PathType::name);
    return names;
}();

void refuse_keys_of_other_types(const Node& path, const PathType& type) {
    for (auto member = path.value().begin(); member != path.value().end(); ++member) {
        std::vector<std::string_view> owners;
        for (const PathType& other : types) {
            if (other.has(member.key())) {
                owners.push_back(other.name);
            }
        }
        if (!owners.empty() && !type.has(member.key())) {
            path.at(member.key()).fail(fmt::format("only a {} path has this key", fmt::join(owners, " or ")));
        }
    }
}

} // namespace

std::vector<std::string_view> path_keys(std::initializer_list<std::string_view> others) {
    std::vector keys{"type"sv, "points"sv, "closed"sv};
    keys.insert(keys.end(), others);
    for (const PathType& type : types) {
        std::ranges::remove_copy(type.own_keys, std::back_inserter(keys), ""sv);
    }
    return keys;
}

std::span<const std::string_view> path_type_names() { return type_names; }

bool path_type_allows(std::string_view type, std::string_view key) {
    const auto has_key = [&](const PathType& each) { return each.has(key); };
    return std::ranges::none_of(types, has_key) ||
           std::ranges::any_of(types, [&](const PathType& each) { return each.name == type && has_key(each); });
}

Path3 read_path(const Node& node) {
    const PathType& type = types.at(node.at("type").choice(type_names));
    refuse_keys_of_other_types(node, type);
    const Node points = node.at("points");
    const auto closed = node.find("closed");
    return points.blamed_for([&] { return type.read(node, points.list(read_point), closed && closed->boolean()); });
}

double read_signed(const Node& node) { return node.number(-max_magnitude, max_magnitude); }

Vec3 read_point(const Node& node) {
    node.expect(node.value().is_array() && (node.value().size() == 2 || node.value().size() == 3),
                "[x, y] or [x, y, z]");
    const std::vector<double> numbers = node.list(read_signed);
    return {numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

} // namespace curvet::json
