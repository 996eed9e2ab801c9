#pragma once

#include "curvet/gpu/geometry.hpp"
#include "curvet/scene/ribbon.hpp"

#include <glm/gtc/type_precision.hpp>

namespace curvet::gpu {

/// Points reach the device as this and the rest, which together keep a micrometre anywhere on Earth.
[[nodiscard]] inline Vec3 coarse_part(Vec3 point) { return glm::round(point / 16.0) * 16.0; }

/// The ribbons as shaders/ribbon.glsl reads them: ribbon_texels for each, and then all their lanes and marks.
[[nodiscard]] std::vector<glm::u32vec4> ribbon_table(std::span<const Ribbon> ribbons);

/// Takes space to the clip coordinates of some pixels. Depth is greater for what is nearer, which suits floats.
struct Projection {
    Vec3 origin{0.0};
    glm::dmat4 to_clip{1.0}; ///< Of points from which the origin has been subtracted.
};

/// Finds the ribbons that may show in a view.
class RibbonIndex {
public:
    /// So many at the highest levels stay under lavapipe's limit for a draw.
    static constexpr std::uint32_t cluster_size = 32;

    explicit RibbonIndex(std::span<const Ribbon> ribbons);

    [[nodiscard]] const Box3& bounds() const { return bounds_; }

    /// In order, with at most `longest` in a range.
    [[nodiscard]] std::vector<IndexRange> visible(const Projection& projection, std::uint32_t longest) const;

private:
    std::vector<Box3> boxes_;
    std::vector<Box3> clusters_;
    Box3 bounds_;
};

} // namespace curvet::gpu
