#include "curvet/viewer/spline.hpp"

#include "curvet/curves/nearest.hpp"
#include "curvet/formats/json/path.hpp"
#include "curvet/formats/json/path_types.hpp"
#include "curvet/viewer/road_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace curvet::viewer {
namespace {

using Part = Handle::Part;

Vec3 vector_of(const Json& point) { return {point[0], point[1], point.size() > 2 ? point[2].get<double>() : 0}; }

/// Coordinates that stay the same keep all their digits.
void assign(Json& point, Vec3 value) {
    for (std::size_t axis = 0; axis < (value.z != 0 || point.size() > 2 ? 3U : 2U); ++axis) {
        const double number = value[static_cast<int>(axis)];
        if (point[axis] != number) {
            point[axis] = tidied(number);
        }
    }
}

Json json_of(Vec3 value) {
    Json point = Json::array();
    assign(point, value);
    return point;
}

Json json_of(const std::vector<Vec3>& values) {
    Json list = Json::array();
    std::ranges::transform(values, std::back_inserter(list), [](Vec3 value) { return json_of(value); });
    return list;
}

Json::iterator place_in(Json& list, std::size_t index) { return list.begin() + static_cast<std::ptrdiff_t>(index); }
std::size_t point_count(const Json& spline) { return spline["points"].size(); }
Vec3 point_of(const Json& spline, std::size_t index) { return vector_of(spline["points"][index]); }
bool is_closed(const Json& spline) { return spline.value("closed", false); }
bool is_bezier(const Json& spline) { return type_of(spline) == "bezier"; }
bool is_hermite(const Json& spline) { return spline.contains("tangents"); }

/// From one point on the curve to the next.
std::size_t stride_of(const Json& spline) { return is_bezier(spline) ? spline.value("degree", std::size_t{3}) : 1; }

/// Whether a closed Bézier path's first point is written again at its end.
bool repeats_start(const Json& spline) {
    return is_bezier(spline) && is_closed(spline) && point_count(spline) > 1 &&
           point_of(spline, 0) == point_of(spline, point_count(spline) - 1);
}

const char* tangent_key(const Json& spline, Part part) {
    return part == Part::arriving && spline.contains("in_tangents") ? "in_tangents" : "tangents";
}

/// A point on the curve, and the handles that go with it.
struct Knot {
    std::size_t index = 0;
    std::optional<Handle> before{};
    std::optional<Handle> after{};
};

std::optional<Knot> knot_of(const Json& spline, Handle handle) {
    const std::size_t last = point_count(spline) - 1;
    const std::size_t stride = stride_of(spline);
    const std::size_t step = handle.index % stride;
    if (step != 0 && (stride < 3 || (step > 1 && step < stride - 1))) {
        return {};
    }
    Knot knot{.index = handle.index - step + (step > 1 ? stride : 0)};
    const bool loops = is_hermite(spline) ? is_closed(spline) : repeats_start(spline);
    const bool hermite = is_hermite(spline);
    if (!hermite && stride < 3) {
        return knot;
    }
    if (knot.index > 0 || loops) {
        knot.before = hermite ? Handle{knot.index, Part::arriving} : Handle{(knot.index + last - 1) % last};
    }
    if (knot.index < last || loops) {
        knot.after = hermite ? Handle{knot.index, Part::leaving} : Handle{(knot.index + 1) % last};
    }
    return knot;
}

void place(Json& spline, Handle handle, Vec3 position) {
    if (handle.part == Part::point) {
        assign(spline["points"][handle.index], position);
    } else {
        const double sense = handle.part == Part::leaving ? 3 : -3;
        assign(spline[tangent_key(spline, handle.part)][handle.index],
               (position - point_of(spline, handle.index)) * sense);
    }
}

/// Lets the two sides of a Hermite path's points differ.
void part_tangents(Json& spline) {
    if (is_hermite(spline) && !spline.contains("in_tangents")) {
        spline["in_tangents"] = spline["tangents"];
    }
}

void move_knot(Json& spline, const Knot& knot, Vec3 to) {
    const Vec3 shift = to - point_of(spline, knot.index);
    const std::size_t last = point_count(spline) - 1;
    if (repeats_start(spline) && knot.index % last == 0) {
        place(spline, {last - knot.index}, to);
    }
    place(spline, {knot.index}, to);
    for (const std::optional<Handle>& side : {knot.before, knot.after}) {
        if (side && side->part == Part::point) {
            place(spline, *side, position_of(spline, *side) + shift);
        }
    }
}

/// The lists that have a value for each point on the curve, apart from the points.
std::vector<Json*> lists_of(Json& spline) {
    const std::size_t knots = (point_count(spline) - 1) / stride_of(spline) + (repeats_start(spline) ? 0 : 1);
    std::vector<Json*> lists;
    for (const char* name :
         {"/tangents", "/in_tangents", "/times", "/tension", "/continuity", "/bias", "/stroke/width", "/stroke/color",
          "/road/bank", "/road/lane_offset", "/road/left_crossfall", "/road/right_crossfall"}) {
        const Json::json_pointer key{name};
        if (spline.contains(key) && spline[key].is_array() && (spline[key].size() == knots || key.back() == "times")) {
            lists.push_back(&spline[key]);
        }
    }
    if (spline.contains("road")) {
        std::ranges::copy_if(lane_widths(spline["road"]), std::back_inserter(lists),
                             [&](const Json* widths) { return widths->is_array() && widths->size() == knots; });
    }
    return lists;
}

/// Makes room in the lists for a point on the curve at `index`, a share `t` of the way from the one before.
void insert_values(Json& spline, std::size_t index, double t) {
    for (Json* list : lists_of(spline)) {
        const Json& before = (*list)[index == 0 ? 0 : index - 1];
        const Json& after = (*list)[index < list->size() || is_closed(spline) ? index % list->size() : index - 1];
        Json value = before.is_number() ? Json(tidied(lerp<double>(before, after, t))) : before;
        list->insert(place_in(*list, index), std::move(value));
    }
}

Handle insert_into_bezier(Json& spline, PathParameter place) {
    const Path3 path = path_of(spline);
    const std::size_t degree = stride_of(spline);
    const auto [index, t] = on_pieces(spline, path, place);
    const auto [first, second] = piece(spline, path, index).split(t);
    const bool closes = index * degree + 1 == point_count(spline);
    insert_values(spline, index + 1, t);
    Json& points = spline["points"];
    std::vector<Vec3> added{first.control_points().begin() + 1, first.control_points().end()};
    if (!closes) {
        added.insert(added.end(), second.control_points().begin() + 1, second.control_points().end() - 1);
        points.erase(place_in(points, index * degree + 1), place_in(points, (index + 1) * degree));
    }
    const Json list = json_of(added);
    points.insert(place_in(points, index * degree + 1), list.begin(), list.end());
    return {(index + 1) * degree};
}

void write_as_hermite(Json& spline, const Path3& path) {
    const std::size_t segments = path.segment_count();
    std::array<std::vector<Vec3>, 3> lists;
    auto& [points, arriving, leaving] = lists;
    for (std::size_t i = 0; i < segments + (path.closed() ? 0 : 1); ++i) {
        const Vec3 before = path.segment((i + segments - 1) % segments).derivative(1);
        points.push_back(path.control_points()[3 * i]);
        leaving.push_back(i < segments ? path.segment(i).derivative(0) : before);
        arriving.push_back(i > 0 || path.closed() ? before : leaving.back());
    }
    spline.update({{"points", json_of(points)}, {"tangents", json_of(leaving)}, {"in_tangents", json_of(arriving)}});
    spline.erase("times");
}

} // namespace

double tidied(double number) { return parse_number(fmt::format("{:.15g}", number)).value_or(number) + 0.0; }

std::string type_of(const Json& spline) { return lower_case(spline.value("type", "catmull-rom")); }

Path3 path_of(const Json& spline) {
    try {
        return json::read_path({spline, nullptr, ""});
    } catch (const json::ValueError& error) {
        throw InputError(error.what());
    }
}

std::vector<Vec3> points_of(const Json& spline) {
    std::vector<Vec3> points;
    std::ranges::transform(spline["points"], std::back_inserter(points), vector_of);
    return points;
}

std::vector<PlacedHandle> handles_of(const Json& spline) {
    const std::vector<Vec3> points = points_of(spline);
    const std::size_t stride = stride_of(spline);
    const bool has_tangents = is_hermite(spline);
    std::vector<PlacedHandle> handles;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t step = i % stride;
        const Vec3 nearer_knot = points[i - step + (2 * step > stride ? stride : 0)];
        handles.push_back({{i}, points[i], step == 0 ? std::nullopt : std::optional{nearer_knot}});
        for (const Handle side : {Handle{i, Part::arriving}, Handle{i, Part::leaving}}) {
            if (has_tangents && has_handle(spline, side)) {
                handles.push_back({side, position_of(spline, side), points[i]});
            }
        }
    }
    return handles;
}

bool has_handle(const Json& spline, Handle handle) {
    const std::size_t count = point_count(spline);
    const bool leads_nowhere = !is_closed(spline) && handle.index == (handle.part == Part::arriving ? 0 : count - 1);
    return handle.index < count && (handle.part == Part::point || (is_hermite(spline) && !leads_nowhere));
}

Vec3 position_of(const Json& spline, Handle handle) {
    const Vec3 point = point_of(spline, handle.index);
    if (handle.part == Part::point) {
        return point;
    }
    const double sense = handle.part == Part::leaving ? 3 : -3;
    return point + vector_of(spline[tangent_key(spline, handle.part)][handle.index]) / sense;
}

std::size_t piece_count(const Json& spline, const Path3& path) {
    const std::size_t written = (point_count(spline) - 1) / stride_of(spline);
    const bool closes = written == 0 || (is_closed(spline) && !repeats_start(spline));
    return is_bezier(spline) ? written + (closes ? 1 : 0) : path.segment_count();
}

Bezier3 piece(const Json& spline, const Path3& path, std::size_t index) {
    if (!is_bezier(spline)) {
        return Bezier3::from(path.segment(index));
    }
    const std::size_t degree = stride_of(spline);
    const std::size_t first = index * degree;
    std::vector<Vec3> points;
    for (std::size_t i = 0; i <= degree; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(degree);
        points.push_back(first + 1 < point_count(spline) ? point_of(spline, first + i)
                                                         : lerp(point_of(spline, first), point_of(spline, 0), share));
    }
    return Bezier3{points};
}

PathParameter on_pieces(const Json& spline, const Path3& path, PathParameter place) {
    const std::size_t written = (point_count(spline) - 1) / stride_of(spline);
    if (stride_of(spline) <= 3 || written == 0) {
        return place;
    }
    const std::size_t cubics_each = (path.segment_count() - (piece_count(spline, path) - written)) / written;
    const std::size_t index = place.segment / cubics_each;
    const double t = (static_cast<double>(place.segment % cubics_each) + place.t) / static_cast<double>(cubics_each);
    return {index, index < written ? t : place.t};
}

std::optional<Continuity> joint_at(const Json& spline, Handle handle) {
    const std::optional<Knot> knot = knot_of(spline, handle);
    if (!knot || !knot->before || !knot->after) {
        return {};
    }
    const Vec3 point = point_of(spline, knot->index);
    const Cubic3 before = Cubic3::line(position_of(spline, *knot->before), point);
    const Cubic3 after = Cubic3::line(point, position_of(spline, *knot->after));
    if (before.is_point() || after.is_point()) {
        return is_hermite(spline) && before.is_point() == after.is_point() ? Continuity::c1 : Continuity::c0;
    }
    // Files round their numbers, and a joint that was meant to be smooth should stay so. Straight lines that agree in
    // direction, or in speed too, also agree in their second derivatives.
    constexpr double rounding = 2e-3;
    const Continuity grade = joint(before, after, rounding).continuity;
    if (grade <= Continuity::c0) {
        return Continuity::c0;
    }
    return grade == Continuity::c1 || grade == Continuity::c2 ? Continuity::c1 : Continuity::g1;
}

bool share_joint(const Json& spline, Handle a, Handle b) {
    const std::optional<Knot> first = knot_of(spline, a);
    const std::optional<Knot> second = knot_of(spline, b);
    return first && second && first->before == second->before && first->after == second->after;
}

void set_joint(Json& spline, Handle handle, Continuity grade) {
    const std::optional<Knot> knot = knot_of(spline, handle);
    if (grade == Continuity::c0 || !knot || !knot->before || !knot->after) {
        return;
    }
    const Vec3 point = point_of(spline, knot->index);
    const auto reach = [&](Handle side) { return position_of(spline, side) - point; };
    // Straight segments stand in for the curve's own, of which only the handles at the joint matter.
    const Vec3 back = reach(*knot->before) == Vec3{0.0} ? -reach(*knot->after) : reach(*knot->before);
    const Vec3 forth = reach(*knot->after) == Vec3{0.0} ? -back : reach(*knot->after);
    Cubic3 before = Cubic3::line(3.0 * back, Vec3{0.0});
    Cubic3 after = Cubic3::line(Vec3{0.0}, 3.0 * forth);
    if (before.is_point()) {
        throw InputError("this joint has no direction yet: drag a handle out of it first");
    }
    const Keep kept_side = handle == *knot->before ? Keep::before : Keep::after;
    const Keep keep = handle == Handle{knot->index} ? Keep::neither : kept_side;
    (grade == Continuity::g1 ? make_g1<Vec3> : make_c1<Vec3>)(before, after, keep);
    if (keep != Keep::before) {
        place(spline, *knot->before, point + before.points[2]);
    }
    if (keep != Keep::after) {
        place(spline, *knot->after, point + after.points[1]);
    }
}

void move_handle(Json& spline, Handle handle, Vec3 to, Continuity grade) {
    const std::optional<Knot> knot = knot_of(spline, handle);
    if (knot && handle == Handle{knot->index}) {
        move_knot(spline, *knot, to);
        return;
    }
    if (knot && knot->before && knot->after && grade != Continuity::c1) {
        part_tangents(spline);
    }
    place(spline, handle, to);
    if (knot && to != point_of(spline, knot->index)) {
        set_joint(spline, handle, grade);
    }
}

Handle insert_point(Json& spline, PathParameter place) {
    if (is_bezier(spline)) {
        return insert_into_bezier(spline, place);
    }
    const Path3 path = path_of(spline);
    const Vec3 point = point_at(path, place);
    const Vec3 velocity = path.segment(place.segment).derivative(place.t);
    if (const std::string type = type_of(spline); type == "b-spline" || type == "chaikin") {
        place = nearest(polyline(points_of(spline), is_closed(spline)), point).place;
    } else if (!is_closed(spline) && lower_case(spline.value("ends", "")) == "omit") {
        ++place.segment;
    }
    const std::size_t index = place.segment + 1;
    // Without times, each of the two new segments takes as long as the old one did.
    const double duration =
        spline.contains("times") ? spline["times"][index].get<double>() - spline["times"][index - 1].get<double>() : 2;
    insert_values(spline, index, place.t);
    spline["points"].insert(place_in(spline["points"], index), json_of(point));
    for (const char* key : {"tangents", "in_tangents"}) {
        if (spline.contains(key)) {
            spline[key][index] = json_of(velocity / duration);
        }
    }
    return {index};
}

Handle extend(Json& spline, Vec3 to, bool at_start) {
    if (is_closed(spline)) {
        const Handle added = insert_point(spline, nearest(path_of(spline), to).place);
        move_handle(spline, added, to, Continuity::c0);
        return added;
    }
    const std::size_t stride = stride_of(spline);
    const std::size_t count = point_count(spline);
    const Vec3 from = point_of(spline, at_start ? 0 : count - 1);
    const std::size_t knot = at_start ? 0 : (count - 1) / stride + 1;
    insert_values(spline, knot, 0);
    Json& points = spline["points"];
    for (std::size_t i = 1; i <= stride; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(stride);
        points.insert(at_start ? points.begin() : points.end(), json_of(lerp(from, to, share)));
    }
    double duration = 1;
    if (spline.contains("times")) {
        Json& times = spline["times"];
        duration =
            count > 1 ? (times.back().get<double>() - times[0].get<double>()) / static_cast<double>(count - 1) : 1;
        times[knot] = tidied(times[knot].get<double>() + (at_start ? -duration : duration));
    }
    for (const char* key : {"tangents", "in_tangents"}) {
        if (spline.contains(key)) {
            spline[key][knot] = json_of((at_start ? from - to : to - from) / duration);
        }
    }
    return {knot * stride};
}

void delete_point(Json& spline, Handle handle) {
    const std::size_t stride = stride_of(spline);
    const std::size_t last = point_count(spline) - 1;
    if (handle.part != Part::point || handle.index % stride != 0) {
        throw InputError("a handle goes with its point: delete the point, or drag the handle onto it");
    }
    if (last < 2 * stride) {
        throw InputError("a curve needs two points");
    }
    const bool at_seam = repeats_start(spline) && handle.index % last == 0;
    for (Json* list : lists_of(spline)) {
        list->erase(at_seam ? 0 : handle.index / stride);
    }
    Json& points = spline["points"];
    if (at_seam) {
        // The loop now starts on its second point, and arrives there as it did before.
        for (std::size_t i = 0; i <= stride / 2; ++i) {
            points[last - i] = points[stride - i];
        }
    }
    const std::size_t first = at_seam || handle.index == 0 ? 0 : handle.index - stride / 2;
    const std::size_t start = !at_seam && handle.index == last ? last + 1 - stride : first;
    points.erase(place_in(points, start), place_in(points, start + stride));
}

void set_type(Json& spline, const std::string& type) {
    if (type == type_of(spline)) {
        return;
    }
    const Path3 path = path_of(spline);
    if (type == "bezier") {
        spline["points"] = json_of(path.control_points());
    } else if (type == "hermite") {
        write_as_hermite(spline, path);
    } else if (is_bezier(spline)) {
        Json knots = Json::array();
        for (std::size_t i = 0; i + (repeats_start(spline) ? 1 : 0) < point_count(spline); i += stride_of(spline)) {
            knots.push_back(spline["points"][i]);
        }
        spline["points"] = knots;
    }
    for (const std::string_view key : json::path_keys()) {
        if (!json::path_type_allows(type, key)) {
            spline.erase(std::string{key});
        }
    }
    if (spline.contains("tension") && spline["tension"].is_array()) {
        spline.erase("tension");
    }
    spline["type"] = type;
}

void set_closed(Json& spline, bool closed) {
    if (closed == is_closed(spline)) {
        return;
    }
    if (spline.contains("times")) {
        Json& times = spline["times"];
        if (closed) {
            const double end = times.back();
            times.push_back(tidied(times.size() > 1 ? 2 * end - times[times.size() - 2].get<double>() : end + 1));
        } else {
            times.erase(times.size() - 1);
        }
    }
    spline.erase("start_tangent");
    spline.erase("end_tangent");
    spline["closed"] = closed;
}

} // namespace curvet::viewer
