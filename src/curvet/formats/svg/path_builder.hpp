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

/// Where a command ends. A direction is a unit vector, or zero where there is none.
struct Vertex {
    Vec2 point{0.0};
    Vec2 arriving{0.0};
    Vec2 leaving{0.0};
};

struct Outline {
    std::vector<Path3> subpaths{};
    std::vector<Vertex> vertices{}; ///< Only if they were asked for.
};

struct OutlineOptions {
    double arc_tolerance = 0; ///< Arcs become cubics that stay this near them.
    bool with_vertices = false;
};

/// Builds subpaths as SVG's path commands do.
class PathBuilder {
public:
    explicit PathBuilder(OutlineOptions options) : options_(options) {}

    [[nodiscard]] Vec2 current() const { return current_; }

    void move_to(Vec2 point);
    void line_to(Vec2 point) { add(Cubic2::line(current_, point)); }
    void arc_to(ArcShape shape, Vec2 point);
    void add(const Cubic2& segment);
    void close();

    [[nodiscard]] Outline finish() &&;

private:
    void append(const Cubic2& segment);
    void add_vertex(const Cubic2& first, const Cubic2& last);
    void end_subpath(bool closed);

    OutlineOptions options_;
    Vec2 start_{0.0};
    Vec2 current_{0.0};
    std::size_t first_vertex_ = 0; ///< Of this subpath.
    std::vector<Vec2> points_;
    Outline outline_;
};

} // namespace curvet::svg
