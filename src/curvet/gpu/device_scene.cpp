#include "curvet/gpu/device_scene.hpp"

#include <fmt/format.h>

namespace curvet::gpu {

DeviceScene::DeviceScene(Engine& engine, const Scene& scene)
    : engine_(&engine), scene_(&scene), shape_count_(scene.shapes.size()), compositor_(engine) {
    check(scene);
}

template <class Work> void DeviceScene::counted(const Work& work) {
    if (scene_->shapes.size() != shape_count_) {
        throw InputError("a scene that has gained or lost shapes needs a new drawing");
    }
    Recorder& recorder = engine_->recorder;
    recorder.draw_calls = recorder.uploaded_bytes = 0;
    work();
    statistics_.draw_calls += recorder.draw_calls;
    statistics_.uploaded_bytes += recorder.uploaded_bytes;
    statistics_.patches = resident_ ? resident_->patch_count() : 0;
}

void DeviceScene::begin_picture() {
    statistics_.draw_calls = 0;
    compositor_.trim();
}

void DeviceScene::record(const Commands& commands, const Viewport& tile, const std::function<void(const Layer&)>& use) {
    counted([&] {
        engine_->record(commands, [&] {
            const Placed placed = place(tile);
            const Layer layer = engine_->targets.blank({.max = tile.size});
            compositor_.draw(layer, Content::of(*scene_), placed);
            if (!scene_->ribbons.empty()) {
                const DeviceRibbons& ribbons =
                    ribbons_ ? *ribbons_ : ribbons_.emplace(engine_->recorder, scene_->ribbons);
                engine_->ribbons().draw(layer, ribbons, tile.transform, tile.camera ? tile.camera : scene_->camera,
                                        engine_->recorder.device().is_borrowed());
            }
            use(layer);
        });
    });
}

Placed DeviceScene::place(const Viewport& viewport) {
    if (resident_) {
        if (const auto placement = resident_->validity().placement(viewport)) {
            return {.resident = &*resident_, .placement = *placement, .to_pixels = viewport.transform};
        }
    }
    const Resident& resident = resident_.emplace(engine_->store, scene_->shapes, viewport);
    ++statistics_.preparations;
    return {
        .resident = &resident, .placement = {.shift = resident.validity().centre()}, .to_pixels = viewport.transform};
}

void DeviceScene::update(std::size_t shape) {
    counted([&] {
        if (shape >= shape_count_) {
            throw InputError(fmt::format("there is no shape {} in a scene of {}", shape, shape_count_));
        }
        check(scene_->shapes[shape]);
        compositor_.forget_scene();
        if (resident_) {
            resident_->update(engine_->store, scene_->shapes, static_cast<std::uint32_t>(shape));
        }
    });
}

} // namespace curvet::gpu
