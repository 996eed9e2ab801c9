#include "curvet/validate/measure.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {

std::string describe(const ScenePlace& place) {
    return fmt::format("path {}{}, segment {}, t = {:.6g}", place.shape,
                       place.subpath > 0 ? fmt::format(", subpath {}", place.subpath) : "", place.parameter.segment,
                       place.parameter.t);
}

ScenePlace nearest_place(const Scene& scene, const Viewport& viewport, Vec2 pixel) {
    ScenePlace nearest;
    double least = HUGE_VAL;
    const auto search = [&](const Cubic2& cubic, ScenePlace place) {
        // Each round samples around the best of the last, ever more finely.
        double spacing = 1.0 / 16;
        place.parameter.t = 0.5;
        double distance = HUGE_VAL;
        for (int round = 0;
             round < 10 && (round == 0 || distance - 24 * spacing * cubic.hodograph().longest_leg() < least); ++round) {
            const double middle = place.parameter.t;
            for (int step = -8; step <= 8; ++step) {
                const double t = std::clamp(middle + step * spacing, 0.0, 1.0);
                if (glm::distance(cubic(t), pixel) < distance) {
                    distance = glm::distance(cubic(t), pixel);
                    place.parameter.t = t;
                }
            }
            spacing /= 8;
        }
        if (distance <= least) {
            least = distance;
            nearest = place;
        }
    };
    for (std::size_t shape = 0; shape < scene.shapes.size(); ++shape) {
        const Affine to_pixels = viewport.transform * scene.shapes[shape].transform;
        for (std::size_t subpath = 0; subpath < scene.shapes[shape].subpaths.size(); ++subpath) {
            const Path3& path = scene.shapes[shape].subpaths[subpath];
            for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
                search(to_pixels(plan(path.segment(segment))), {shape, subpath, {segment, 0}});
            }
        }
    }
    return nearest;
}

void Measure::note(double error, const ScenePlace& place, std::string_view fault) {
    error = std::isnan(error) ? HUGE_VAL : error;
    errors_.push_back(static_cast<float>(error));
    if (error > worst_) {
        worst_ = error;
        worst_place_ = place;
        worst_fault_ = fault;
    }
}

Check Measure::check() const {
    if (errors_.empty()) {
        return {name_, Status::skip, "nothing to measure in this view"};
    }
    if (worst_ <= limit_) {
        return {name_, Status::pass,
                fmt::format("worst of {} is {:.2g} {}; the limit is {:.2g}", errors_.size(), worst_, unit_, limit_)};
    }
    const auto over = std::ranges::count_if(errors_, [&](float error) { return static_cast<double>(error) > limit_; });
    const std::string amount =
        std::isinf(worst_) ? "missing or not a number" : fmt::format("by {:.3g} {}", worst_, unit_);
    return {name_, Status::fail,
            fmt::format("{}: {} ({}); {} of {} are over the limit of {:.2g}", describe(worst_place_), worst_fault_,
                        amount, over, errors_.size(), limit_)};
}

Plot Measure::plot() const {
    const std::size_t bars = std::min<std::size_t>(errors_.size(), 120);
    Plot plot{fmt::format("Error of {}, in {}", name_, unit_),
              "measurements in order",
              {1, errors_.size()},
              std::vector(bars, 0.0),
              limit_};
    for (std::size_t i = 0; i < errors_.size(); ++i) {
        double& bar = plot.errors[i * bars / errors_.size()];
        bar = std::max(bar, static_cast<double>(errors_[i]));
    }
    return plot;
}

void Measure::add_to(Subject& subject, bool with_plot) const {
    subject.checks.push_back(check());
    subject.severity = std::max(subject.severity, worst_ > 0 ? worst_ / limit_ : 0);
    if (with_plot && !errors_.empty()) {
        subject.plots.push_back(plot());
    }
}

} // namespace curvet
