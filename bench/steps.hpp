#pragma once

#include "curvet/scene/scene.hpp"

#include <optional>
#include <vector>

namespace curvet::bench {

/// Clips and layers nest, and each ends in the layer that it began in.
enum class Verb : std::uint8_t { fill, stroke, clip, unclip, begin_layer, end_layer };

struct Gradient {
    bool radial = false;
    Circle from;
    Circle to;
    Ramp ramp;
};

/// One call of the kind that every 2D canvas has.
struct Step {
    Verb verb = Verb::fill;
    std::vector<Path2> contours{};
    Affine transform{}; ///< From the contours, the pen and the gradient into the scene.
    FillRule rule = FillRule::nonzero;
    Stroke stroke{};
    Color color = black; ///< Its alpha is a layer's opacity.
    std::optional<Gradient> gradient{};
    Box2 ink{}; ///< Of a layer, in the scene.

    /// The whole pixels that a layer needs in a view.
    [[nodiscard]] Box2 layer_pixels(const Affine& view) const {
        return {glm::floor(view(ink).min) - 1.0, glm::ceil(view(ink).max) + 1.0};
    }

    /// Draws the contours with a peer's pen. Scenes hold only cubics, but peers are faster with the lines and parabolas
    /// that those were made from.
    template <class Pen> void trace(const Pen& pen) const {
        for (const Path2& contour : contours) {
            pen.move(contour.control_points().front());
            for (std::size_t i = 0; i < contour.segment_count(); ++i) {
                const Cubic2 cubic = contour.segment(i);
                const auto& [start, a, b, end] = cubic.points;
                const auto is_nothing = [&](Vec2 v) { return glm::length(v) <= 1e-7 * glm::distance(start, end); };
                const Vec2 control = lerp(start, a, 1.5);
                if (!is_nothing(control - lerp(end, b, 1.5))) {
                    pen.curve(a, b, end);
                } else if (!is_nothing(control - lerp(start, end, 0.5))) {
                    pen.parabola(start, control, end);
                } else {
                    pen.line(end);
                }
            }
            if (contour.closed()) {
                pen.close();
            }
        }
    }
};

/// The scene as peers draw it fastest: clips need no layer, and plain fills no transform.
/// Throws std::runtime_error if it needs more than fills, strokes, gradients, clips and group opacity.
[[nodiscard]] std::vector<Step> steps_of(const Scene& scene);

} // namespace curvet::bench
