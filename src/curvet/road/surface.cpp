#include "curvet/road/surface.hpp"

#include "curvet/road/stations.hpp"

namespace curvet {

Color lane_color(LaneType type) {
    constexpr std::array<std::array<float, 3>, lane_type_names.size()> colors{{{72, 75, 82},
                                                                               {104, 106, 110},
                                                                               {124, 124, 124},
                                                                               {88, 98, 120},
                                                                               {150, 88, 78},
                                                                               {188, 184, 176},
                                                                               {160, 158, 154},
                                                                               {128, 152, 108},
                                                                               {112, 100, 96},
                                                                               {122, 106, 90},
                                                                               {168, 176, 156}}};
    const auto& [r, g, b] = colors.at(static_cast<std::size_t>(type));
    return {r / 255, g / 255, b / 255};
}

RoadSurface road_surface(std::span<const Road> roads, const SurfaceOptions& options) {
    RoadSurface surface;
    for (std::size_t index = 0; index < roads.size(); ++index) {
        const Road& road = roads[index];
        const int count = road.sections.empty()
                              ? 0
                              : static_cast<int>(std::ceil(road.plan_length() / std::min(options.max_length, 1.0)));
        for (int i = 0; i < count; ++i) {
            const double from = road.plan_length() * i / count;
            const double to = road.plan_length() * (i + 1) / count;
            const LaneSection& section = *section_at(road, from);
            const std::vector<double> first = lane_edges(road, section, from);
            const std::vector<double> last = lane_edges(road, section, to);
            const auto between = [](double a, double b) {
                return RibbonValue{a, lerp(a, b, 1.0 / 3), lerp(a, b, 2.0 / 3), b};
            };
            Ribbon ribbon{.spine = Cubic3::line(road_at(road, from).position, road_at(road, to).position),
                          .across = Cubic3::line(road_at(road, from).left, road_at(road, to).left),
                          .station = between(from, to),
                          .edge = between(first[0], last[0])};
            RibbonSource source{index};
            const std::size_t middle = section.right.size();
            for (std::size_t k = 1; k < first.size(); ++k) {
                const LaneType type = (k <= middle ? section.right[middle - k] : section.left[k - middle - 1]).type;
                ribbon.lanes.push_back({between(first[k], last[k]), {lane_color(type), lane_color(type)}});
                source.lanes.push_back(type);
            }
            surface.ribbons.push_back(std::move(ribbon));
            surface.sources.push_back(std::move(source));
        }
    }
    return surface;
}

} // namespace curvet
