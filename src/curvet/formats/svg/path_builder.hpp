#pragma once

#include "curvet/curves/path.hpp"

#include <vector>

namespace curvet::svg {

struct ArcShape {
    Vec2 radii{0.0};
    double rotation = 0; ///< In radians.
    bool large = false;
    bool clockwise = true; ///< On screen, where y points down.
};

/// Builds subpaths as SVG's path commands do.
class PathBuilder {
public:
    /// Arcs become cubics that stay within `arc_tolerance` of them.
    explicit PathBuilder(double arc_tolerance) : arc_tolerance_(arc_tolerance) {}

    [[nodiscard]] Vec2 current() const { return current_; }

    void move_to(Vec2 point);
    void line_to(Vec2 point) { add(Cubic2::line(current_, point)); }
    void arc_to(ArcShape shape, Vec2 point);
    void add(const Cubic2& segment);
    void close();

    [[nodiscard]] std::vector<Path3> finish() &&;

private:
    void end_subpath(bool closed);

    double arc_tolerance_;
    Vec2 start_{0.0};
    Vec2 current_{0.0};
    std::vector<Vec2> points_;
    std::vector<Path3> subpaths_;
};

} // namespace curvet::svg
