#pragma once

#include "curvet/gpu/embedded.hpp"
#include "curvet/viewer/draft.hpp"

namespace curvet::viewer {

/// Records a draft's scene and a sketch over it, and uploads only what was edited.
class Canvas {
public:
    explicit Canvas(const HostDevice& host) : renderer_(host) {}

    [[nodiscard]] const DeviceInfo& device() const { return renderer_.device(); }
    [[nodiscard]] std::size_t patches() const { return drawing_ ? drawing_->statistics().patches : 0; }

    /// After this throws, the canvas must be replaced: it would count on uploads that were never submitted.
    void record(VkCommandBuffer commands, const TargetImage& target, Draft& draft, const Viewport& viewport,
                const Scene& sketch) {
        renderer_.begin_frame();
        if (!drawing_ || scene_ != draft.scene()) {
            drawing_.emplace(renderer_, *draft.scene());
            scene_ = draft.scene();
        }
        for (const std::size_t shape : draft.take_changed_shapes()) {
            drawing_->update(shape);
        }
        drawing_->record(commands, target, viewport);
        if (!sketch.shapes.empty()) {
            EmbeddedDrawing{renderer_, sketch}.record(commands, target, {.size = viewport.size});
        }
    }

private:
    EmbeddedRenderer renderer_;
    std::shared_ptr<const Scene> scene_;
    std::optional<EmbeddedDrawing> drawing_;
};

} // namespace curvet::viewer
