#pragma once

#include "curvet/reference/outline.hpp"
#include "curvet/scene/affine.hpp"

#include <initializer_list>
#include <optional>

namespace curvet::reference {

/// A stretch of a normal: the points centre + h * normal for h from `low` to `high`.
struct Rib {
    Vec2 centre{0.0};
    Vec2 normal{0.0};
    double low = 0;
    double high = 0;

    [[nodiscard]] Vec2 at(double offset) const { return centre + normal * offset; }
    bool operator==(const Rib&) const = default;
};

/// Adds the area that a moving rib passes over to an outline. Every part is wound the same way round, whether the
/// rib passes it forwards or backwards, so overlaps add up and never cancel.
class Sweep {
public:
    Sweep(Outline& outline, const Affine& to_pixels) : outline_(&outline), to_pixels_(to_pixels) {}

    /// What follows is painted in this colour.
    void set_color(Color color);

    /// Moves the rib in a straight line. Two ribs that cross sweep a bow tie.
    void step(const Rib& from, const Rib& to);

    void add_convex_polygon(std::initializer_list<Vec2> corners);

    /// Closes the boundary. It must be called after the last step.
    void lift();

private:
    /// Which way a step moves the points of a rib on either side of the offset `pivot`: 1, -1, or 0 for no step.
    struct Motion {
        double pivot = 0;
        int below = 0;
        int above = 0;

        [[nodiscard]] int just_above(double offset) const { return offset < pivot ? below : above; }
    };

    void add_edge(Vec2 from, Vec2 to, int winding);
    void add_rib(const Rib& rib, Motion arriving, Motion leaving);

    Outline* outline_;
    Affine to_pixels_;
    std::optional<Color> color_;
    std::optional<Rib> last_rib_;
    Motion last_motion_;
};

} // namespace curvet::reference
