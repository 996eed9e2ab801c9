#include "curvet/gpu/renderer.hpp"

#include "curvet/gpu/stroke_capture.hpp"
#include "curvet/gpu/stroke_pass.hpp"

#include <algorithm>

namespace curvet {
namespace {

using gpu::with_device_errors;

gpu::DrawRules draw_rules(const gpu::Device& device, bool ignore_driver_faults) {
    const bool software = device.info().kind == "software" && !ignore_driver_faults;
    const bool barriers = device.ordering() == Ordering::barriers;
    return {.limit_vertices = software,
            .seal = software && device.ordering() == Ordering::raster_order,
            .one_path_at_a_time = barriers};
}

} // namespace

struct Renderer::State {
    explicit State(RendererOptions chosen)
        : options(std::move(chosen)), device(options.device),
          pass(device, draw_rules(device, options.ignore_driver_faults), options.shaders) {}

    const gpu::CapturePass& capture_pass(bool general_pens) {
        if (!capture_passes.contains(general_pens)) {
            capture_passes.try_emplace(general_pens, device,
                                       stroke_program(device, options.shaders, general_pens, gpu::Output::nothing));
        }
        return capture_passes.at(general_pens);
    }

    RendererOptions options;
    gpu::Device device;
    gpu::StrokePass pass;
    std::map<bool, gpu::CapturePass> capture_passes;
};

Renderer::Renderer(const RendererOptions& options)
    : state_(with_device_errors([&] { return std::make_shared<State>(options); })) {}

const DeviceInfo& Renderer::device() const { return state_->device.info(); }

Ordering Renderer::ordering() const { return state_->device.ordering(); }

Image Renderer::render(const Scene& scene, const Viewport& viewport) { return Drawing{*this, scene}.render(viewport); }

class Drawing::State {
public:
    State(std::shared_ptr<Renderer::State> renderer, const Scene& scene)
        : renderer_(std::move(renderer)), scene_(&scene) {
        check(scene);
    }

    [[nodiscard]] const DrawingStatistics& statistics() const { return statistics_; }

    void draw(const Viewport& viewport, Image* image) {
        statistics_.draw_calls = 0;
        for_each_tile(viewport, std::clamp(renderer_->options.tile_side, 1, max_tile_side),
                      [&](const Viewport& tile, glm::ivec2 corner) {
                          const gpu::Frame frame{tile.size, place(tile), scene_->background};
                          statistics_.draw_calls += renderer_->pass.draw(*patches_, frame);
                          if (image != nullptr) {
                              renderer_->pass.target().read(tile.size, *image, corner, scene_->background);
                          }
                      });
    }

    Capture capture(const Viewport& viewport) {
        if (std::max(viewport.size.x, viewport.size.y) > max_tile_side) {
            throw InputError("a capture must fit one tile");
        }
        // The patches on the device have no record of their sources, but preparing again gives the same ones.
        const gpu::Frame frame{viewport.size, place(viewport), scene_->background};
        const gpu::Geometry geometry = gpu::prepare(*scene_, validity_.prepared, true);
        return gpu::capture_strokes(renderer_->device, renderer_->capture_pass(patches_->general_pens), geometry, frame,
                                    std::min(renderer_->options.max_captured_vertices, gpu::max_records));
    }

private:
    /// Prepares the scene again if its patches do not serve this view.
    gpu::Placement place(const Viewport& viewport) {
        if (const auto placement = patches_ ? validity_.placement(viewport) : std::nullopt) {
            return *placement;
        }
        patches_.reset();
        gpu::Geometry geometry = gpu::prepare(*scene_, viewport, false);
        validity_ = geometry.validity;
        patches_ = std::make_unique<gpu::DevicePatches>(renderer_->pass.upload(geometry));
        statistics_.patches = patches_->count;
        ++statistics_.preparations;
        return {.shift = validity_.centre()};
    }

    std::shared_ptr<Renderer::State> renderer_;
    const Scene* scene_;
    std::unique_ptr<gpu::DevicePatches> patches_;
    gpu::Validity validity_;
    DrawingStatistics statistics_;
};

Drawing::Drawing(Renderer& renderer, const Scene& scene) : state_(std::make_shared<State>(renderer.state_, scene)) {}

Image Drawing::render(const Viewport& viewport) {
    check(viewport);
    Image image{viewport.size};
    with_device_errors([&] { state_->draw(viewport, &image); });
    return image;
}

void Drawing::draw(const Viewport& viewport) {
    check(viewport);
    with_device_errors([&] { state_->draw(viewport, nullptr); });
}

Capture Drawing::capture(const Viewport& viewport) {
    check(viewport);
    return with_device_errors([&] { return state_->capture(viewport); });
}

const DrawingStatistics& Drawing::statistics() const { return state_->statistics(); }

} // namespace curvet
