#pragma once

#include "curvet/viewer/editor.hpp"
#include "curvet/viewer/sketch.hpp"

namespace curvet::viewer {

/// What is shown over the scene.
struct Overlays {
    bool polygon = false;
    bool hull = false;
    bool construction = false;
    bool ticks = false;
    bool joints = false;
    bool comb = false;
    bool triangles = false;
    bool difference = false;
    bool riders = false;
    bool steering = false;
    double t = 0.4; ///< Of the construction.
};

/// Draws those overlays that explain the selected curve, if there is one.
void explain(Sketch& sketch, Draft& draft, const Editor& editor, const Overlays& overlays);

/// Draws the selected curve's points and handles.
void draw_handles(Sketch& sketch, Draft& draft, const Editor& editor, std::optional<Handle> hovered);

} // namespace curvet::viewer
