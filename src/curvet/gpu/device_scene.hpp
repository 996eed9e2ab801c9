#pragma once

#include "curvet/gpu/compositor.hpp"
#include "curvet/gpu/drawing_statistics.hpp"

namespace curvet::gpu {

/// A scene, and what the device holds of it. The scene and the engine must outlive it.
class DeviceScene {
public:
    DeviceScene(Engine& engine, const Scene& scene);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const DrawingStatistics& statistics() const { return statistics_; }

    void begin_picture();

    /// Records a view of at most max_tile_side, and then the steps that `use` adds. The layer has no background.
    void record(const Commands& commands, const Viewport& tile, const std::function<void(const Layer&)>& use);

    /// Prepares the scene again if what the device holds does not serve this view.
    [[nodiscard]] Placed place(const Viewport& viewport);

    /// For when a shape has changed.
    void update(std::size_t shape);

private:
    /// Adds what `work` draws and uploads to the statistics.
    template <class Work> void counted(const Work& work);

    Engine* engine_;
    const Scene* scene_;
    std::size_t shape_count_;
    std::optional<Resident> resident_;
    std::optional<DeviceRibbons> ribbons_;
    Compositor compositor_;
    DrawingStatistics statistics_;
};

} // namespace curvet::gpu
