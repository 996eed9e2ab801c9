#pragma once

#include "curvet/viewer/inspector.hpp"
#include "curvet/viewer/session.hpp"
#include "curvet/viewer/tour.hpp"

namespace curvet::viewer {

/// All that the panel and the keys act on.
struct Controls {
    Controls(const std::optional<std::filesystem::path>& input, const ReadOptions& reading) : session(input, reading) {}

    void toggle_3d() {
        tour.driving = false;
        session.view.is_3d() ? session.view.look_from_above() : session.view.tilt();
    }

    Session session;
    Tour tour{session.draft, session.view};
    bool paused = false;
    bool shows_keys = false;
    bool wants_screenshot = false;
};

/// What the panel says about the picture.
struct Readings {
    std::string device{};
    double frame_ms = 0;
    std::size_t patches = 0;
    std::size_t ribbons = 0;
    const Inspection* inspection = nullptr;
    std::string errors{};
};

/// An overlay, with its key.
struct Switch {
    const char* label;
    char key;
    bool Overlays::* state;
};

inline constexpr std::array overlay_switches{
    Switch{"Control polygon", 'P', &Overlays::polygon},
    Switch{"Convex hull", 'H', &Overlays::hull},
    Switch{"de Casteljau's construction", 'C', &Overlays::construction},
    Switch{"Ticks", 'T', &Overlays::ticks},
    Switch{"Joints", 'J', &Overlays::joints},
    Switch{"Curvature comb", 'K', &Overlays::comb},
    Switch{"GPU triangles and levels", 'G', &Overlays::triangles},
    Switch{"Difference from reference", 'X', &Overlays::difference},
    Switch{"Riders", 'R', &Overlays::riders},
    Switch{"Steering", 'S', &Overlays::steering},
};

inline constexpr float panel_width = 310;

// Each is a part of Dear ImGui's frame.
void show_panel(Controls& controls, const Readings& readings, float scale);
void show_curve_fields(Session& session);
void follow_keys(Controls& controls);
void list_keys();

} // namespace curvet::viewer
