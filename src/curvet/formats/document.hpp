#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/road/road.hpp"
#include "curvet/scene/scene.hpp"

#include <filesystem>
#include <optional>
#include <vector>

namespace curvet {

/// In degrees, on WGS 84.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;
};

/// All that a file holds.
struct Document {
    /// What is not a road. If there are roads and the file gives no canvas, its size is 0.
    Scene scene{};
    /// Waypoints and traces are roads too, with no lanes unless the file gives widths.
    std::vector<Road> roads{};
    /// For a file in latitude and longitude, the place that became x = y = 0, with x east and y north.
    std::optional<GeoPoint> geo_origin{};
};

/// Reads any format; "-" is standard input. Files that are given the same `geo_origin` line up.
/// Throws InputError with the file and line.
[[nodiscard]] Document read_document(const std::filesystem::path& path, const ReadOptions& options = {},
                                     std::optional<GeoPoint> geo_origin = {});

/// The same for text in memory. The format is that of the name's extension, or else what the text starts like.
[[nodiscard]] Document parse_document(std::string_view text, const Origin& origin,
                                      std::optional<GeoPoint> geo_origin = {});

/// What read_document() tells the readers of this file.
[[nodiscard]] Origin origin_of(const std::filesystem::path& path, const ReadOptions& options);

/// The scene with its roads: ribbons for those with lanes, and for each of the rest a line after the scene's own
/// shapes. Without a canvas, it is fitted with north up.
[[nodiscard]] Scene plan_of(Document document);

} // namespace curvet
