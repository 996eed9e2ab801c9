#pragma once

#include "curvet/validate/measure.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace curvet {

/// A segment as the shaders get it. It is rounded to floats first, so that the rounding is not held against them.
struct ShaderSegment {
    ScenePlace start;
    std::array<glm::vec4, 4> points{};
    std::optional<std::size_t> next{}; ///< The index of the segment that continues it.

    [[nodiscard]] Cubic3 exact() const {
        return {{Vec3{points[0]}, Vec3{points[1]}, Vec3{points[2]}, Vec3{points[3]}}};
    }
    [[nodiscard]] ScenePlace place(double t) const {
        return {start.shape, start.subpath, {start.parameter.segment, t}};
    }

    /// What a few float operations on its coordinates may be off by.
    [[nodiscard]] double rounding() const {
        const auto size = [](glm::vec4 point) { return largest_magnitude(Vec3{point}); };
        return 4 * static_cast<double>(std::numeric_limits<float>::epsilon()) *
               size(std::ranges::max(points, {}, size));
    }

    /// Rounding moves a unit normal further the slower the curve is, until at 2 it could point anywhere.
    [[nodiscard]] double normal_slack(double t) const {
        return std::min(2.0, rounding() / glm::length(plan(exact()).hodograph()(t)));
    }
};

struct ShaderVertex {
    double t = 0;
    double side = 0;
    Vec2 position{0.0};

    bool operator==(const ShaderVertex&) const = default;
};

/// Adds the checks of the vertices that someone's own shaders made of each segment. Those of a patch are in order of t
/// and side, without repeats.
void check_shader_output(const std::vector<ShaderSegment>& segments,
                         const std::vector<std::vector<ShaderVertex>>& patches, double tolerance, Subject& subject);

} // namespace curvet
