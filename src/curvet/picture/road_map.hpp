#pragma once

#include "curvet/formats/document.hpp"
#include "curvet/picture/color_scale.hpp"
#include "curvet/scene/viewport.hpp"
#include "curvet/text/font_library.hpp"

namespace curvet {

enum class MapView : std::uint8_t { plan, perspective, driver };
inline constexpr std::array<std::string_view, 3> map_view_names{"plan", "perspective", "driver"};

/// A file on a map.
struct MapLayer {
    std::string name;
    Document document;
};

/// Reads files so that the geographic ones line up. Throws InputError.
[[nodiscard]] std::vector<MapLayer> read_layers(std::span<const std::string> paths, const ReadOptions& options = {});

/// Roads and curves in space, ready to be seen in any view. Use it on one thread at a time.
///
/// A picture is a scene of ribbons(), which do not depend on the viewport, under an overlay(), which does.
class RoadMap {
public:
    /// Later layers lie over earlier ones. Colours go on the driving lanes or, if a layer has none, on the lines.
    explicit RoadMap(std::vector<MapLayer> layers, std::optional<ColorBy> color_by = {});

    /// Those of every layer, in order.
    [[nodiscard]] const std::vector<Road>& roads() const { return roads_; }
    [[nodiscard]] const std::optional<ColorScale>& color_scale() const { return color_scale_; }

    /// Points that outline everything, and their box. There is at least one.
    [[nodiscard]] const std::vector<Vec3>& outline() const { return outline_; }
    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    /// The diagonal of that box, but never zero.
    [[nodiscard]] double extent() const;

    [[nodiscard]] static Color background(MapView view);

    /// The roads' surfaces. Before them, except in plan, come the ground and what shows heights above it.
    [[nodiscard]] std::vector<Ribbon> ribbons(MapView view) const;

    /// Curves, roads without widths, and a line along each road that is too thin to see. They are in the viewport's
    /// scene, and seen through its camera if it has one. Throws InputError for flat artwork under a camera.
    [[nodiscard]] Artwork lines(MapView view, const Viewport& viewport) const;

    /// The lines, and over them the scale, the legend and the names of the layers.
    [[nodiscard]] Artwork overlay(MapView view, const Viewport& viewport, std::string_view caption = {}) const;

    /// The whole picture, on a canvas of the viewport's size.
    [[nodiscard]] Scene scene(MapView view, const Viewport& viewport, std::string_view caption = {}) const;

private:
    void add_layer(MapLayer& layer, Color color);
    void color_lines(ColorBy color_by);
    void add_surfaces(bool colors_lanes);
    [[nodiscard]] double grid_step() const;
    [[nodiscard]] std::vector<Shape> thin_roads(const Viewport& viewport) const;

    std::vector<Road> roads_;
    std::vector<Ribbon> surfaces_;
    std::vector<std::array<Color, 2>> surface_colors_; ///< Of each as a whole.
    Artwork lines_;                                    ///< Their pens are measured in pixels.
    std::vector<std::pair<std::string, Color>> key_;
    std::optional<ColorScale> color_scale_;
    std::vector<Vec3> outline_;
    Box3 bounds_;
    mutable FontLibrary fonts_;
};

} // namespace curvet
