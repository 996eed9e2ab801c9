#pragma once

#include "curvet/cli/command.hpp"
#include "curvet/picture/views.hpp"

namespace curvet::cli {

/// All but the size.
inline void add_picture_options(CLI::App& app, PictureOptions& options) {
    add_choice(app, "--view", map_view_names, options.view, "How roads and 3D curves are seen; by default in plan");
    add_choice(app, "--color-by", color_by_names, options.color_by, "What the colours of roads show");
    app.add_option("--road", options.road, "The id of the road to drive on or centre on; by default the longest");
    app.add_option("--station", options.station, "The distance along that road")->type_name("METRES");
    app.add_option("--road-width", options.road_width, "For roads that have none, which are otherwise lines")
        ->check(CLI::Range{0.0, 1e6, "METRES"});
    app.add_option("--zoom", options.framing.zoom, "Enlarges a plan or perspective")
        ->check(CLI::Range{1e-3, 1e6, "FACTOR"});
    app.add_option("--bearing", options.framing.bearing, "A perspective looks this way: 0 is north and 90 is east")
        ->check(CLI::Range{-360.0, 360.0, "DEGREES"});
    app.add_option("--tilt", options.framing.tilt, "A perspective looks this far down; by default 32")
        ->check(CLI::Range{0.0, 90.0, "DEGREES"});
}

} // namespace curvet::cli
