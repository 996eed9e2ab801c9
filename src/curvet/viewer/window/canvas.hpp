#pragma once

#include "curvet/gpu/embedded.hpp"
#include "curvet/viewer/stage.hpp"

namespace curvet::viewer {

/// Records a stage and a sketch over it, and uploads only what has changed.
class Canvas {
public:
    explicit Canvas(const HostDevice& host) : renderer_(host) {}

    [[nodiscard]] const DeviceInfo& device() const { return renderer_.device(); }
    [[nodiscard]] std::size_t patches() const { return ground_.patches() + lines_.patches(); }

    /// After this throws, the canvas must be replaced: it would count on uploads that were never submitted.
    void record(VkCommandBuffer commands, const TargetImage& target, const Stage& stage, Draft& draft,
                const Viewport& viewport, const Scene& sketch) {
        renderer_.begin_frame();
        for (const std::size_t shape : draft.take_changed_shapes()) {
            if (ground_.drawing && ground_.scene == draft.scene()) {
                ground_.drawing->update(shape);
            }
        }
        ground_.show(renderer_, stage.ground());
        lines_.show(renderer_, stage.lines());
        for (Layer* layer : {&ground_, &lines_}) {
            if (layer->drawing) {
                layer->drawing->record(commands, target, viewport);
            }
        }
        if (!sketch.shapes.empty()) {
            EmbeddedDrawing{renderer_, sketch}.record(commands, target, {.size = viewport.size});
        }
    }

private:
    struct Layer {
        std::shared_ptr<const Scene> scene;
        std::optional<EmbeddedDrawing> drawing;

        [[nodiscard]] std::size_t patches() const { return drawing ? drawing->statistics().patches : 0; }

        void show(EmbeddedRenderer& renderer, const std::shared_ptr<const Scene>& wanted) {
            if (wanted != scene) {
                drawing.reset();
                scene = wanted;
                if (scene) {
                    drawing.emplace(renderer, *scene);
                }
            }
        }
    };

    EmbeddedRenderer renderer_;
    Layer ground_;
    Layer lines_;
};

} // namespace curvet::viewer
