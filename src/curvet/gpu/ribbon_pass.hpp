#pragma once

#include "curvet/gpu/layer_pass.hpp"
#include "curvet/gpu/ribbon_table.hpp"

namespace curvet::gpu {

/// A scene's ribbons on the device. They serve every view.
struct DeviceRibbons {
    /// Throws DeviceError if they are more than the device can address.
    DeviceRibbons(Recorder& recorder, std::span<const Ribbon> ribbons);

    RibbonIndex index;
    std::shared_ptr<const ConstantTable> table;
};

/// Draws ribbons behind what a layer holds.
///
/// Depth needs samples, so they are drawn in tiles of finer pixels with four samples each, and those are averaged.
class RibbonPass {
public:
    RibbonPass(Recorder& recorder, SurfacePool& surfaces, LayerPass& layers, const ShaderSource& shaders);

    /// A live picture is one of many in a window, for which a software device takes a quarter of the samples.
    void draw(const Layer& layer, const DeviceRibbons& ribbons, const Affine& to_pixels,
              const std::optional<Camera>& camera, bool is_live);

private:
    /// Nothing if no ribbon shows there.
    [[nodiscard]] Layer draw_tile(const Rect& area, const DeviceRibbons& ribbons, const Affine& to_pixels,
                                  const std::optional<Camera>& camera);

    Recorder* recorder_;
    SurfacePool* surfaces_;
    LayerPass* layers_;
    bool is_software_;
    Layout layout_;
    vk::raii::RenderPass render_pass_;
    vk::raii::Pipeline depth_pipeline_;
    vk::raii::Pipeline color_pipeline_;
};

} // namespace curvet::gpu
