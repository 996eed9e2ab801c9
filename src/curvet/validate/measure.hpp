#pragma once

#include "curvet/scene/viewport.hpp"
#include "curvet/validate/check.hpp"

#include <cmath>
#include <string>
#include <string_view>

namespace curvet {

/// A place on one of a scene's curves.
struct ScenePlace {
    std::size_t shape = 0;
    std::size_t subpath = 0;
    PathParameter parameter;
};

/// As in "path 2, segment 0, t = 0.5".
[[nodiscard]] std::string describe(const ScenePlace& place);

/// Where a centre line comes nearest to a pixel, roughly. The scene must have a curve.
[[nodiscard]] ScenePlace nearest_place(const Scene& scene, const Viewport& viewport, Vec2 pixel);

/// Keeps the worst of many errors of one kind, and where it is. Not a number counts as infinite.
class Measure {
public:
    Measure(std::string name, double limit, std::string unit)
        : name_(std::move(name)), unit_(std::move(unit)), limit_(limit) {}

    /// `fault` says what a large error means, and must outlive the measure.
    void note(double error, const ScenePlace& place, std::string_view fault);

    /// Skipped if nothing was noted.
    [[nodiscard]] Check check() const;
    [[nodiscard]] Plot plot() const;

    /// Adds the check, and the plot if there is something to show.
    void add_to(Subject& subject, bool with_plot) const;

private:
    std::string name_;
    std::string unit_;
    double limit_;
    std::vector<float> errors_;
    double worst_ = 0;
    ScenePlace worst_place_;
    std::string_view worst_fault_;
};

} // namespace curvet
