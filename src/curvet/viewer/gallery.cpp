#include "curvet/viewer/gallery.hpp"

#include <map>

namespace curvet::viewer {

std::string_view Page::text() const {
    static const std::map<std::string_view, std::string_view> texts{
#include "curvet/viewer/pages.inc"
    };
    return texts.at(file);
}

std::span<const Page> gallery() {
    static constexpr std::array pages{
        Page{"Bézier construction",
             "construction.json",
             "Divide each leg at t and join the new points. Repeat until one point is left: it is on the curve, and "
             "the last leg is the tangent. Drag the points, and slide t.",
             {.hull = true, .construction = true}},
        Page{"Three grades of joint",
             "joints.json",
             "C0 shares the point, G1 the direction too, and C1 the speed as well. Drag a handle: its joint keeps "
             "its grade.",
             {.ticks = true, .joints = true}},
        Page{"Three Catmull-Rom kinds", "catmull-rom.json",
             "The same points, with alpha 0, 0.5 and 1. Uniform loops between close points, and chordal swings wide. "
             "Click a curve to edit it."},
        Page{"Hermite tangents",
             "hermite.json",
             "Each point has a velocity, and its handles lie a third of the way along that. The comb shows the "
             "curvature, which jumps at the points.",
             {.comb = true}},
        Page{"A jump arc",
             "jump.json",
             "A quadratic Bézier is a parabola, and its t is time under gravity. So here the rider at constant t is "
             "the natural one.",
             {.polygon = true, .ticks = true, .riders = true}},
        Page{"Steering",
             "steering.json",
             "Each vehicle looks ahead, and seeks the path when it is about to stray. Drag a point to see them find "
             "it again.",
             {.steering = true}},
        Page{"Text", "text.json", "Glyphs reach the GPU as Béziers. Zoom in as far as you like.", {}, false},
        Page{"Art", "art.svg", "An SVG with gradients, clips and layers. Click any outline to edit it.", {}, false},
        Page{"A road",
             "road.json",
             "Waypoints with a height and a bank. Orbit with the right button, press D to drive, and mend the findings "
             "by dragging points.",
             {},
             true,
             true},
    };
    return pages;
}

} // namespace curvet::viewer
