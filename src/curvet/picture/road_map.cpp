#include "curvet/picture/road_map.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/picture/ground.hpp"
#include "curvet/picture/sheet.hpp"
#include "curvet/road/nominal_width.hpp"
#include "curvet/road/surface.hpp"
#include "curvet/scene/fit.hpp"
#include "curvet/scene/projection.hpp"
#include "curvet/scene/ribbon_strips.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

/// For the lines of each layer in turn. They show on asphalt and on white.
constexpr std::array<Color, 5> layer_colors{
    {{0.12F, 0.4F, 0.96F}, {0.98F, 0.42F, 0.1F}, {0.1F, 0.72F, 0.55F}, {0.87F, 0.25F, 0.7F}, {0.9F, 0.72F, 0.05F}}};

Stroke round_pen(double width) { return {.width = width, .cap = Cap::round, .join = Join::round}; }

/// Enough for a colour to follow a bend, without burdening a long network.
double coloring_step(std::span<const Road> roads) {
    double length = 0;
    for (const Road& road : roads) {
        length += road.plan_length();
    }
    return std::max(length / 20'000, std::min(length / 200, 2.0));
}

Profile<Color> colors_along(const Path3& path, const Road& road, const ColorScale& scale) {
    const std::size_t stops = std::clamp<std::size_t>(4000 / path.segment_count(), 2, 32);
    std::vector<Color> colors;
    double station = 0;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        for (std::size_t k = 0; k < stops; ++k) {
            colors.push_back(scale(road_at(road, station)));
            const double step = 1 / static_cast<double>(stops);
            const double t = static_cast<double>(k) * step;
            station += arc_length(plan(path.segment(i)).between(t, t + step));
        }
    }
    if (!path.closed()) {
        colors.push_back(scale(road_at(road, station)));
    }
    return Profile<Color>{std::span<const Color>{colors}};
}

/// Near enough for a line that is wider than the ribbon.
Cubic3 middle_of(const Ribbon& ribbon) {
    Cubic3 middle = ribbon.spine;
    for (std::size_t i = 0; i < 4; ++i) {
        middle.points.at(i) += ribbon.across.points.at(i) * ((ribbon.edge.at(i) + ribbon.lanes.back().edge.at(i)) / 2);
    }
    return middle;
}

template <class Visit> void for_each_curve(std::span<const Shape> shapes, const Visit& visit) {
    for (const Shape& shape : shapes) {
        for (const Path3& subpath : shape.subpaths) {
            const Path3 path = placed(subpath, shape.transform);
            for (std::size_t i = 0; i < path.segment_count(); ++i) {
                visit(path.segment(i));
            }
        }
    }
}

void add_points(const Cubic3& curve, std::vector<Vec3>& points) {
    for (int i = 0; i <= 8; ++i) {
        points.push_back(curve(i / 8.0));
    }
}

/// Zero if it is out of sight.
double pixels_across(const Ribbon& ribbon, const Viewport& viewport) {
    const Cubic3 middle = middle_of(ribbon);
    Box2 box;
    for (const Vec3 point : middle.points) {
        if (const auto seen = viewport.camera ? project(point, *viewport.camera) : Vec2{point}) {
            box.include(viewport.transform(*seen));
        }
    }
    if (!box.overlaps(Box2{Vec2{0.0}, viewport.size}.grown(Vec2{4.0}))) {
        return 0;
    }
    const double width = value_at(ribbon.lanes.back().edge, 0.5) - value_at(ribbon.edge, 0.5);
    const double distance = viewport.camera ? glm::distance(middle(0.5), viewport.camera->eye) : 1;
    return width * viewport.transform.mean_scale() / distance;
}

} // namespace

std::vector<MapLayer> read_layers(std::span<const std::string> paths, const ReadOptions& options) {
    std::vector<MapLayer> layers;
    std::optional<GeoPoint> origin;
    for (const std::string& path : paths) {
        layers.push_back({std::filesystem::path{path}.filename().string(), read_document(path, options, origin)});
        origin = origin ? origin : layers.back().document.geo_origin;
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (origin && !layers[i].document.geo_origin && options.on_warning) {
            options.on_warning(paths[i] + ": it has no latitudes and longitudes, so it may not line up with the rest");
        }
    }
    return layers;
}

RoadMap::RoadMap(std::vector<MapLayer> layers, std::optional<ColorBy> color_by) {
    const bool colors_lanes = color_by && std::ranges::all_of(layers, [](const MapLayer& layer) {
                                  return any_has_lanes(layer.document.roads);
                              });
    for (std::size_t i = 0; i < layers.size(); ++i) {
        add_layer(layers[i], layer_colors.at(i % layer_colors.size()));
    }
    if (colors_lanes) {
        std::vector<const Road*> roads(roads_.size());
        std::ranges::transform(roads_, roads.begin(), [](const Road& road) { return &road; });
        color_scale_.emplace(*color_by, roads);
        key_.clear();
    } else if (color_by) {
        color_lines(*color_by);
    }
    add_surfaces(colors_lanes);

    for (const Ribbon& ribbon : surfaces_) {
        std::ranges::copy(outline_points(ribbon), std::back_inserter(outline_));
    }
    for_each_curve(lines_.shapes, [&](const Cubic3& curve) { add_points(curve, outline_); });
    if (outline_.empty()) {
        outline_.emplace_back(0.0);
    }
    for (const Vec3 point : outline_) {
        bounds_.include(point);
    }
}

void RoadMap::add_layer(MapLayer& layer, Color color) {
    Scene& scene = layer.document.scene;
    check(scene);
    // Without a canvas, pens are as wide as they would be in a picture of the layer alone.
    const bool is_fitted = scene.size == Vec2{0.0} && !scene.shapes.empty();
    const double pixels_per_unit = (is_fitted ? plan_of(layer.document).view : scene.view).mean_scale();
    std::optional<Color> shown;
    for (Shape& shape : scene.shapes) {
        shape.stroke = scaled(shape.stroke, pixels_per_unit);
        shown = shape.fill ? shape.fill->color : shape.color.values().front();
    }
    append(lines_, {std::move(scene.shapes), std::move(scene.groups)});
    for (Ribbon& ribbon : scene.ribbons) {
        surface_colors_.push_back(ribbon.lanes.front().colors);
        surfaces_.push_back(std::move(ribbon));
    }
    // Among roads with lanes, one without is a detail.
    const bool has_lanes = any_has_lanes(layer.document.roads);
    for (Road& road : layer.document.roads) {
        if (road.sections.empty()) {
            shown = has_lanes ? lane_color(LaneType::driving) : color;
            lines_.shapes.push_back({{centre_path(road, 1e-3)}, round_pen(has_lanes ? 1.5 : 3), *shown});
        }
        roads_.push_back(std::move(road));
    }
    key_.emplace_back(std::move(layer.name), shown.value_or(lane_color(LaneType::driving)));
}

void RoadMap::color_lines(ColorBy color_by) {
    std::vector<std::pair<Shape*, Road>> lines;
    for (Shape& shape : lines_.shapes) {
        if (shape.subpaths.size() == 1 && shape.stroke.max_width() > 0) {
            lines.emplace_back(&shape, road_along(placed(shape.subpaths[0], shape.transform)));
        }
    }
    std::vector<const Road*> roads;
    roads.reserve(lines.size());
    for (const auto& [shape, road] : lines) {
        roads.push_back(&road);
    }
    const ColorScale& scale = color_scale_.emplace(color_by, roads);
    for (const auto& [shape, road] : lines) {
        shape->color = colors_along(placed(shape->subpaths[0], shape->transform), road, scale);
        shape->stroke_paint = {};
        shape->stroke.width = std::max(shape->stroke.max_width(), 4 / shape->transform.mean_scale());
    }
    key_.clear();
}

void RoadMap::add_surfaces(bool colors_lanes) {
    RoadSurface surface = road_surface(roads_, {.max_length = colors_lanes ? coloring_step(roads_) : HUGE_VAL});
    for (std::size_t i = 0; i < surface.ribbons.size(); ++i) {
        Ribbon& ribbon = surfaces_.emplace_back(std::move(surface.ribbons[i]));
        const auto& [road, types] = surface.sources[i];
        std::array<Color, 2>& colors = surface_colors_.emplace_back();
        colors.fill(lane_color(LaneType::driving));
        if (!colors_lanes || !color_scale_) {
            continue;
        }
        // From just inside, since curvature may jump at either end.
        colors = {(*color_scale_)(road_at(roads_[road], value_at(ribbon.station, 1e-3))),
                  (*color_scale_)(road_at(roads_[road], value_at(ribbon.station, 1 - 1e-3)))};
        for (std::size_t lane = 0; lane < types.size(); ++lane) {
            if (types[lane] == LaneType::driving) {
                ribbon.lanes[lane].colors = colors;
            }
        }
    }
}

Color RoadMap::background(MapView view) {
    constexpr std::array<Color, 3> colors{transparent, {0.97F, 0.98F, 0.99F}, {0.74F, 0.85F, 0.96F}};
    return colors.at(static_cast<std::size_t>(view));
}

double RoadMap::extent() const {
    const double diagonal = glm::length(bounds_.size());
    const double distance = largest_magnitude(bounds_.max);
    return diagonal > 1e-9 * distance ? diagonal : std::max(1e-6 * distance, 1.0);
}

double RoadMap::grid_step() const { return round_number_above(extent() / 20); }

std::vector<Ribbon> RoadMap::ribbons(MapView view) const {
    if (view == MapView::plan) {
        return surfaces_;
    }
    const bool is_driver = view == MapView::driver;
    std::vector<Ribbon> ribbons{is_driver ? open_ground(bounds_) : ruled_ground(bounds_, grid_step())};
    const double size = glm::length(bounds_.size());
    const double least_height = is_driver ? 0.3 : size / 1000;
    const Color shade = lerp(ribbons[0].lanes[0].colors[0], black, 0.16);
    std::vector<Vec3> tops;
    const auto add_shadow = [&](const Ribbon& ribbon) {
        if (const Cubic3 middle = middle_of(ribbon); curvet::bounds(middle).max.z > bounds_.min.z + least_height) {
            ribbons.push_back(shadow_of(ribbon, bounds_, shade));
            add_points(middle, tops);
        }
    };
    std::ranges::for_each(surfaces_, add_shadow);
    if (!is_driver) {
        for_each_curve(lines_.shapes, [&](const Cubic3& curve) { add_shadow(band_along(curve, size / 400)); });
        add_posts(tops, bounds_, ribbons);
    }
    ribbons.insert(ribbons.end(), surfaces_.begin(), surfaces_.end());
    return ribbons;
}

std::vector<Shape> RoadMap::thin_roads(const Viewport& viewport) const {
    const double least_width = color_scale_ ? 3 : 1.5;
    std::vector<Shape> shapes;
    std::vector<Vec3> points;
    std::vector<Color> colors;
    const auto finish = [&] {
        if (points.empty()) {
            return;
        }
        const Profile<Color> profile{std::span<const Color>{colors}};
        if (shapes.empty() || profile.varies() || profile != shapes.back().color) {
            shapes.push_back({.stroke = round_pen(least_width), .color = profile});
        }
        shapes.back().subpaths.emplace_back(std::exchange(points, {}));
        colors.clear();
    };
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        if (const double width = pixels_across(surfaces_[i], viewport); width <= 0 || width >= least_width) {
            continue;
        }
        const Cubic3 middle = middle_of(surfaces_[i]);
        if (points.empty() || glm::distance(points.back(), middle(0)) > 1e-2) {
            finish();
            colors.push_back(surface_colors_[i][0]);
        }
        append_segment(points, middle);
        colors.push_back(surface_colors_[i][1]);
    }
    finish();
    return shapes;
}

Artwork RoadMap::lines(MapView view, const Viewport& viewport) const {
    if (viewport.camera && !lines_.groups.empty()) {
        throw InputError("groups, masks and filters are flat, and cannot be seen in perspective");
    }
    const auto seen = [&](std::vector<Shape> shapes, double pen) {
        if (viewport.camera) {
            return project(shapes, viewport, {.pen = pen});
        }
        for (Shape& shape : shapes) {
            shape.stroke = scaled(shape.stroke, pen / viewport.transform.mean_scale());
        }
        return shapes;
    };
    // From the seat, a road that is thin is far away and may well be hidden.
    Artwork art{view == MapView::driver ? std::vector<Shape>{} : seen(thin_roads(viewport), 1)};
    append(art,
           {seen(lines_.shapes, Sheet::unit_for(viewport.size) * (view == MapView::driver ? 2 : 1)), lines_.groups});
    return art;
}

Artwork RoadMap::overlay(MapView view, const Viewport& viewport, std::string_view caption) const {
    Sheet sheet{viewport.size, viewport.transform.inverse(), fonts_};
    if (view == MapView::plan) {
        sheet.scale_bar(viewport.transform.mean_scale());
    } else if (!caption.empty()) {
        sheet.note(caption);
    } else if (view == MapView::perspective) {
        sheet.note(fmt::format("Grid {:g}{}", grid_step(), roads_.empty() ? "" : " m"));
    }
    if (color_scale_) {
        sheet.legend(*color_scale_);
    }
    if (key_.size() > 1) {
        sheet.key(key_);
    }
    Artwork art = lines(view, viewport);
    append(art, std::move(sheet).finish());
    return art;
}

Scene RoadMap::scene(MapView view, const Viewport& viewport, std::string_view caption) const {
    Scene scene{.size = viewport.size,
                .background = background(view),
                .view = viewport.transform,
                .ribbons = ribbons(view),
                .camera = viewport.camera};
    append(scene, overlay(view, viewport, caption));
    return scene;
}

} // namespace curvet
