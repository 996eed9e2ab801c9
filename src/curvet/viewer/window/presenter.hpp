#pragma once

#include "curvet/gpu/embedded.hpp"
#include "curvet/viewer/window/window.hpp"

namespace curvet::viewer {

/// The Vulkan device and swapchain of a window. It draws one frame at a time. Everything here throws DeviceError.
class Presenter {
public:
    /// The window must outlive this.
    Presenter(const Window& window, const DeviceOptions& options);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    [[nodiscard]] HostDevice host() const;

    /// Call it after changing Dear ImGui's fonts, and before its first frame.
    void upload_fonts();

    /// Is given a white target, which it must leave as a colour attachment.
    using Record = std::function<void(VkCommandBuffer commands, const TargetImage& target)>;

    /// Draws what `record` adds and then Dear ImGui's last frame, and waits for that. If `record` throws InputError,
    /// the interface is drawn alone and the error passed on. False, with nothing recorded, if the size is out of date.
    bool draw(glm::ivec2 size, const Record& record, Image* screenshot = nullptr);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace curvet::viewer
