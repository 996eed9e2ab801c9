#pragma once

#include "curvet/gpu/instance.hpp"

namespace curvet::gpu {

/// What a logical device must be created with.
class Features {
public:
    Features(const DeviceInfo& info, Ordering ordering, std::optional<CaptureRoute> route);
    Features(const Features&) = delete;
    Features(Features&&) = delete;
    Features& operator=(const Features&) = delete;
    Features& operator=(Features&&) = delete;
    ~Features() = default;

    [[nodiscard]] const vk::PhysicalDeviceFeatures& core() const { return core_; }
    [[nodiscard]] const std::vector<const char*>& extensions() const { return extensions_; }

    /// The extensions' features, followed by `rest`.
    [[nodiscard]] void* chain(void* rest);

private:
    vk::PhysicalDeviceFeatures core_;
    std::vector<const char*> extensions_;
    std::vector<std::pair<void*, void**>> links_; ///< Each structure that is needed, and its pNext.
    vk::PhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT raster_order_{
        .rasterizationOrderColorAttachmentAccess = VK_TRUE};
    vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock_{.fragmentShaderPixelInterlock = VK_TRUE};
    vk::PhysicalDeviceTransformFeedbackFeaturesEXT feedback_{.transformFeedback = VK_TRUE};
    vk::PhysicalDeviceMultiDrawFeaturesEXT multi_draw_{.multiDraw = VK_TRUE};
};

/// Only software devices gain from it.
[[nodiscard]] inline bool uses_multi_draw(const DeviceInfo& info) {
    return info.has_multi_draw && info.kind == "software";
}

} // namespace curvet::gpu
