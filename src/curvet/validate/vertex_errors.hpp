#pragma once

#include "curvet/gpu/capture.hpp"
#include "curvet/validate/measure.hpp"

#include <span>

namespace curvet {

/// In pixels. Floats are good to about 1/100 px at the far corner of the window, at the highest zoom.
inline constexpr double max_vertex_error = 0.02;

/// Compares the renderer's captured vertices with the scene's curves in doubles. See docs/validation.md.
class VertexErrors {
public:
    explicit VertexErrors(const Scene& scene) : scene_(&scene) {}

    void measure(const Capture& capture, const Viewport& viewport);
    void add_to(Subject& subject) const;

private:
    using Vertices = std::span<const CapturedVertex>;
    class PatchTruth;

    void measure_levels(const CapturedPatch& patch, Vertices vertices, const PatchTruth& truth);
    void measure_step(Vertices corners, const PatchTruth& truth);

    const Scene* scene_;
    bool overflowed_ = false;
    Measure levels_{"levels", 0.5, "steps"};
    Measure positions_{"positions", max_vertex_error, "px"};
    Measure cover_{"cover", max_vertex_error, "px"};
    /// Ribs overlap by a tenth of a sample, which closes a seam up to this wide.
    Measure seams_{"seams", 0.1 / 64, "px"};
};

} // namespace curvet
