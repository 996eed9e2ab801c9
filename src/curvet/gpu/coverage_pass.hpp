#pragma once

#include "curvet/gpu/fill_plan.hpp"
#include "curvet/gpu/pipeline.hpp"
#include "curvet/gpu/recorder.hpp"

namespace curvet::gpu {

/// Computes the coverage of planned fills, into buffers that the next plan overwrites.
class CoveragePass {
public:
    CoveragePass(Recorder& recorder, const ShaderSource& shaders);

    /// The views below hold the results afterwards.
    void compute(const Commands& commands, const FillPlan& plan);

    [[nodiscard]] vk::BufferView grid() const { return grid_view_; }
    [[nodiscard]] vk::BufferView edge_pixels() const { return edge_pixels_view_; }

private:
    /// Grows the buffer if it is smaller.
    [[nodiscard]] Slice scratch(std::shared_ptr<const Buffer>& buffer, std::size_t size);

    Recorder* recorder_;
    ConstantTable edge_masks_;
    Layout scatter_layout_;
    Layout resolve_layout_;
    vk::raii::Pipeline scatter_;
    vk::raii::Pipeline resolve_;
    std::shared_ptr<const Buffer> grid_;
    std::shared_ptr<const Buffer> crossings_;
    std::shared_ptr<const Buffer> edge_pixels_;
    vk::BufferView grid_view_;
    vk::BufferView edge_pixels_view_;
};

} // namespace curvet::gpu
