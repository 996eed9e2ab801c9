#include "curvet/gpu/features.hpp"

#include <utility>

namespace curvet::gpu {

Features::Features(const DeviceInfo& info, Ordering ordering, std::optional<CaptureRoute> route)
    : core_{.tessellationShader = VK_TRUE,
            .vertexPipelineStoresAndAtomics = static_cast<vk::Bool32>(route == CaptureRoute::stores),
            .fragmentStoresAndAtomics = static_cast<vk::Bool32>(ordering != Ordering::raster_order)} {
    const auto enable_if = [&](bool needed, const char* extension, auto& feature) {
        if (needed) {
            extensions_.push_back(extension);
            links_.emplace_back(&feature, &feature.pNext);
        }
    };
    enable_if(ordering == Ordering::raster_order, VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME,
              raster_order_);
    enable_if(ordering == Ordering::interlock, VK_EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION_NAME, interlock_);
    enable_if(route == CaptureRoute::feedback, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME, feedback_);
    enable_if(uses_multi_draw(info), VK_EXT_MULTI_DRAW_EXTENSION_NAME, multi_draw_);
    if (info.is_portability_subset) {
        extensions_.push_back(portability_extension);
    }
}

void* Features::chain(void* rest) {
    for (const auto& [structure, next] : links_) {
        *next = std::exchange(rest, structure);
    }
    return rest;
}

} // namespace curvet::gpu
