#include "curvet/picture/views.hpp"

#include "curvet/picture/sheet.hpp"
#include "curvet/road/nominal_width.hpp"
#include "curvet/scene/projection.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace curvet {
namespace {

constexpr double filled_share = 0.92;

/// The pixels that the row of keys takes.
double footer_of(Vec2 size) { return Sheet::footer * Sheet::unit_for(size); }

double driving_offset(const Road& road, double station) {
    const LaneSection* section = section_at(road, station);
    if (section == nullptr || (section->left.size() == 1 && section->right.size() == 1 && section->markings.empty())) {
        return road.lane_offset(station);
    }
    const std::vector<double> edges = lane_edges(road, *section, station);
    const std::size_t right = section->right.size();
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        const Lane& lane = i < right ? section->right[i] : section->left[i - right];
        const std::size_t edge = i < right ? right - 1 - i : i;
        if (lane.type == LaneType::driving && edges[edge + 1] - edges[edge] > 1.5) {
            return (edges[edge] + edges[edge + 1]) / 2;
        }
    }
    return (edges.front() + edges.back()) / 2;
}

Vec2 natural_size(const RoadMap& map, MapView view) {
    constexpr double longer_side = 1600;
    const Vec2 extent = Vec2{map.bounds().size()} + map.extent() / 20;
    const double aspect = view == MapView::plan ? std::clamp(extent.x / extent.y, 0.6, 3.0) : 16.0 / 9;
    return glm::round(aspect > 1 ? Vec2{1, 1 / aspect} * longer_side : Vec2{aspect, 1} * longer_side);
}

/// The middle of a circuit is empty, so a closer look goes to the road that is nearest to it.
Vec3 central_point(const RoadMap& map) {
    return std::ranges::min(map.outline(), {}, [&](Vec3 point) { return glm::distance(point, map.bounds().centre()); });
}

/// Of the first layer that has any, unless an id is given.
Road chosen_road(std::span<const MapLayer> layers, const std::optional<std::string>& id) {
    std::vector<Road> roads;
    for (const MapLayer& layer : layers) {
        if (id || roads.empty()) {
            std::ranges::move(roads_or_paths(layer.document), std::back_inserter(roads));
        }
    }
    return choose_road(roads, id);
}

std::string of_road(const Road& road) { return road.id.empty() ? "" : " of road " + road.id; }

double chosen_station(const Road& road, double station) {
    // Lengths are printed rounded, and may be typed back.
    if (!(station >= 0 && station <= road.plan_length() + 0.05)) {
        throw InputError(fmt::format("the stations{} run from 0 to {:.1f}, so {:g} is not one", of_road(road),
                                     road.plan_length(), station));
    }
    return station;
}

bool is_map(std::span<const MapLayer> layers, const PictureOptions& options) {
    if (layers.size() != 1 || options.view || options.color_by || options.road || options.station ||
        options.framing != Framing{}) {
        return true;
    }
    const Document& document = layers.front().document;
    return document.scene.size == Vec2{0.0} && (document.geo_origin || any_has_lanes(document.roads));
}

} // namespace

Viewport plan_view(const RoadMap& map, glm::ivec2 size, const Framing& framing) {
    const Vec2 room{size.x, size.y - footer_of(size)};
    const Vec2 fit = room * filled_share / glm::max(Vec2{map.bounds().size()}, map.extent() / 1000);
    const double scale = std::min(fit.x, fit.y) * framing.zoom;
    const Vec2 centre{framing.centre.value_or(map.bounds().centre())};
    return {size, Affine::translate(room / 2.0) * Affine::scale({scale, -scale}) * Affine::translate(-centre)};
}

Viewport orbit_view(const RoadMap& map, glm::ivec2 size, const Framing& framing) {
    const Box3& bounds = map.bounds();
    const double bearing = glm::radians(framing.bearing.value_or(bounds.size().x >= bounds.size().y ? 20 : 290));
    const double tilt = glm::radians(framing.tilt.value_or(32));
    const Vec3 ahead{std::sin(bearing), std::cos(bearing), 0};
    const Vec3 forward = ahead * std::cos(tilt) - Vec3{0, 0, std::sin(tilt)};
    const Vec3 up = ahead * std::sin(tilt) + Vec3{0, 0, std::cos(tilt)};
    const glm::dmat3 rotation = Camera{Vec3{0.0}, forward, up}.rotation();
    const Vec2 room{size.x, size.y - footer_of(size) / 2};
    const Affine view = lens(room, glm::radians(35.0));
    const Vec2 slopes = room * (filled_share / 2 / view.mean_scale());

    // The sides of the picture are planes. Each pair closes in until it touches the map, and meets where the eye can
    // be.
    Vec2 high{-HUGE_VAL};
    Vec2 low{HUGE_VAL};
    for (const Vec3 point : map.outline()) {
        for (const double z : {point.z, bounds.min.z}) {
            const Vec3 seen = rotation * (Vec3{Vec2{point}, z} - bounds.centre());
            high = glm::max(high, Vec2{seen} - slopes * seen.z);
            low = glm::min(low, Vec2{seen} + slopes * seen.z);
        }
    }
    const Vec2 distances = (high - low) / (2.0 * slopes);
    const double distance = std::max({distances.x, distances.y, map.extent() / 2}) / framing.zoom;
    const Vec3 target = framing.centre.value_or(bounds.centre() + Vec3{(high + low) / 2.0, 0} * rotation);
    return {size, view, Camera{target - forward * distance, target, up, distance / 1000}};
}

Viewport driver_view(const Road& road, double station, glm::ivec2 size) {
    constexpr double eye_height = 1.4;
    constexpr double gaze = 20;
    const double offset = driving_offset(road, station);
    const RoadPoint here = road_at(road, station);
    const RoadPoint ahead = road_at(road, station + gaze);
    const Vec3 seat = here.position + here.left * offset;
    // The eyes lead a little into a bend, but stay on the road ahead even in a hairpin.
    const Vec3 lead = (ahead.position + ahead.left * offset - seat) /
                      std::max(gaze, glm::distance(ahead.position, here.position) + 2 * std::abs(offset));
    const Vec3 sight = glm::normalize(1.5 * here.forward + lead - 0.15 * here.up());
    const Vec3 eye = seat + here.up() * eye_height;
    return {size, lens(size, glm::radians(50.0)), Camera{eye, eye + sight * gaze, here.up(), 0.3}};
}

const Road& choose_road(std::span<const Road> roads, const std::optional<std::string>& id) {
    const auto found =
        id ? std::ranges::find(roads, *id, &Road::id) : std::ranges::max_element(roads, {}, &Road::plan_length);
    if (found == roads.end()) {
        throw InputError(id ? fmt::format("no road has the id '{}'; `curvet inspect` lists them", *id)
                            : "there is no road or path");
    }
    return *found;
}

std::vector<Road> roads_or_paths(const Document& document) {
    std::vector<Road> roads = document.roads;
    if (roads.empty()) {
        for (const Shape& shape : document.scene.shapes) {
            for (const Path3& path : shape.subpaths) {
                roads.push_back(road_along(placed(path, shape.transform)));
                roads.back().id = std::to_string(roads.size() - 1);
            }
        }
    }
    return roads;
}

Scene at_size(Scene scene, const SizeRequest& size) {
    const Viewport viewport = viewport_of(scene, size);
    scene.size = viewport.size;
    scene.view = viewport.transform;
    return scene;
}

Scene picture_of(std::vector<MapLayer> layers, const PictureOptions& options) {
    const bool needs_surface =
        options.view == MapView::driver && layers.size() == 1 && !any_has_lanes(layers.front().document.roads);
    for (MapLayer& layer : layers) {
        give_width(layer.document.roads, options.road_width.value_or(needs_surface ? nominal_road_width : 0));
    }
    if (!is_map(layers, options)) {
        return at_size(plan_of(std::move(layers.front().document)), options.size);
    }
    const bool is_angled = options.framing.bearing || options.framing.tilt;
    const MapView view = options.view.value_or(is_angled ? MapView::perspective : MapView::plan);
    if ((is_angled && view != MapView::perspective) || (view == MapView::driver && options.framing.zoom != 1)) {
        throw InputError("only a perspective has a bearing and a tilt, and the driver's view has no zoom");
    }
    std::optional<Road> road;
    if (view == MapView::driver || options.road || options.station) {
        road = chosen_road(layers, options.road);
    }
    const RoadMap map{std::move(layers), options.color_by};
    const glm::ivec2 size = viewport_of({.size = natural_size(map, view)}, options.size).size;
    if (road && view == MapView::driver) {
        const double station = chosen_station(*road, options.station.value_or(0));
        return map.scene(view, driver_view(*road, station, size),
                         fmt::format("Station {:g} m{}", station, of_road(*road)));
    }
    Framing framing = options.framing;
    if (road) {
        framing.centre =
            road_at(*road, chosen_station(*road, options.station.value_or(road->plan_length() / 2))).position;
    } else if (framing.zoom > 1 && !framing.centre) {
        framing.centre = central_point(map);
    }
    return map.scene(view, view == MapView::plan ? plan_view(map, size, framing) : orbit_view(map, size, framing));
}

} // namespace curvet
