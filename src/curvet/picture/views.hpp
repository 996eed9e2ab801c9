#pragma once

#include "curvet/picture/road_map.hpp"

namespace curvet {

/// Which part of a map is seen, and from where.
struct Framing {
    double zoom = 1;              ///< At 1, all of it fits.
    std::optional<Vec3> centre{}; ///< By default that of the map.
    /// For a camera, in degrees: the compass bearing along which it looks, which by default suits the map's shape, and
    /// how far it looks down, which by default is 32.
    std::optional<double> bearing{};
    std::optional<double> tilt{};

    bool operator==(const Framing&) const = default;
};

/// From above, with north up.
[[nodiscard]] Viewport plan_view(const RoadMap& map, glm::ivec2 size, const Framing& framing = {});

[[nodiscard]] Viewport orbit_view(const RoadMap& map, glm::ivec2 size, const Framing& framing = {});

/// From the innermost driving lane on the right, or from the centre line of a track, looking along the road.
[[nodiscard]] Viewport driver_view(const Road& road, double station, glm::ivec2 size);

/// The first with this id, or without one the longest. Throws InputError if there is none.
[[nodiscard]] const Road& choose_road(std::span<const Road> roads, const std::optional<std::string>& id = {});

/// The document's roads or, if it has none, one along each of its paths.
[[nodiscard]] std::vector<Road> roads_or_paths(const Document& document);

/// The same picture, on a canvas of the requested size.
[[nodiscard]] Scene at_size(Scene scene, const SizeRequest& size);

struct PictureOptions {
    std::optional<MapView> view{}; ///< By default the plan or, with a bearing or tilt, the perspective.
    std::optional<ColorBy> color_by{};
    Framing framing{};
    /// Where the driver sits, and else what the picture is centred on.
    std::optional<std::string> road{};
    std::optional<double> station{};
    /// For roads that have none; 0 leaves them as lines. That is the default, unless the driver would have no surface.
    std::optional<double> road_width{};
    SizeRequest size{};
};

/// The picture that `curvet render` makes, at the requested size. Throws InputError.
///
/// With no options but the size, a single file that has its own canvas, or only plain waypoints, is not a map: it
/// gives plan_of() its document.
[[nodiscard]] Scene picture_of(std::vector<MapLayer> layers, const PictureOptions& options = {});

} // namespace curvet
