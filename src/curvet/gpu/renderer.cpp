#include "curvet/gpu/renderer.hpp"

#include "curvet/gpu/device_scene.hpp"
#include "curvet/gpu/stroke_capture.hpp"

#include <algorithm>

namespace curvet {
namespace {

using gpu::with_device_errors;

/// Lays premultiplied rows over a background.
void copy_rows(std::span<const Rgba8> rows, const gpu::Rect& area, Color background, Image& image) {
    const auto width = static_cast<std::size_t>(area.size().x);
    const glm::vec4 behind = background.premultiplied();
    for (int y = area.min.y; y < area.max.y; ++y, rows = rows.subspan(width)) {
        std::ranges::transform(rows.first(width), &image.at(area.min.x, y), [&](Rgba8 pixel) {
            return pixel.a == 255 ? pixel
                                  : unpremultiplied(glm::vec4{pixel} + behind * static_cast<float>(255 - pixel.a));
        });
    }
}

} // namespace

struct Renderer::State {
    explicit State(RendererOptions chosen)
        : options(std::move(chosen)), device(options.device),
          engine(device, 1, options.shaders, options.ignore_driver_faults) {}

    const gpu::CapturePass& capture_pass(bool general_pens) {
        if (!capture_passes.contains(general_pens)) {
            capture_passes.try_emplace(general_pens, device,
                                       stroke_program(device, options.shaders, general_pens, gpu::Output::nothing));
        }
        return capture_passes.at(general_pens);
    }

    RendererOptions options;
    gpu::Device device;
    gpu::Engine engine;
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
        : renderer_(std::move(renderer)), scene_(renderer_->engine, scene) {}

    [[nodiscard]] gpu::DeviceScene& scene() { return scene_; }

    void draw(const Viewport& viewport, Image* image) {
        scene_.begin_picture();
        for_each_tile(viewport, std::clamp(renderer_->options.tile_side, 1, max_tile_side),
                      [&](const Viewport& tile, glm::ivec2 corner) { draw_tile(tile, image, corner); });
    }

    Capture capture(const Viewport& viewport) {
        if (std::max(viewport.size.x, viewport.size.y) > max_tile_side) {
            throw InputError("a capture must fit one tile");
        }
        // The patches on the device have no record of their sources, but preparing again gives the same ones.
        const gpu::Placed placed = scene_.place(viewport);
        const gpu::Validity& validity = placed.resident->validity();
        const std::span<const Shape> shapes = scene_.scene().shapes;
        std::vector<gpu::PatchBlock> blocks;
        for (const gpu::IndexRange range : gpu::preparation_ranges(shapes.size())) {
            blocks.push_back(gpu::prepare(shapes, range, validity.to_window(), true).strokes);
        }
        return gpu::capture_strokes(renderer_->device, renderer_->capture_pass(validity.traits.general_pens), blocks,
                                    {viewport.size, placed.placement},
                                    std::min(renderer_->options.max_captured_vertices, gpu::max_records));
    }

private:
    void draw_tile(const Viewport& tile, Image* image, glm::ivec2 corner) {
        gpu::Engine& engine = renderer_->engine;
        const Color background = scene_.scene().background;
        // A translucent background keeps more of its colour if it is added while dividing by alpha.
        const bool is_opaque = background.a == 1;
        const glm::u64vec2 size = image != nullptr ? tile.size : glm::ivec2{0};
        const gpu::Buffer pixels{renderer_->device, size.x * size.y * sizeof(Rgba8),
                                 vk::BufferUsageFlagBits::eTransferDst, gpu::Residence::host};
        const auto finish = [&](const gpu::Layer& layer) {
            if (is_opaque) {
                engine.add_background(layer, background);
            }
            if (image != nullptr) {
                engine.recorder.add([&pixels, layer](const gpu::Commands& commands) {
                    layer.surface->copy_to(commands, pixels, layer.area.size());
                });
            }
        };
        engine.begin_frame();
        renderer_->device.run([&](const gpu::Commands& commands) { scene_.record(commands, tile, finish); });
        if (image != nullptr) {
            copy_rows(pixels.mapped<Rgba8>(), {corner, corner + tile.size}, is_opaque ? transparent : background,
                      *image);
        }
    }

    std::shared_ptr<Renderer::State> renderer_;
    gpu::DeviceScene scene_;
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

void Drawing::update(std::size_t shape) {
    with_device_errors([&] { state_->scene().update(shape); });
}

Capture Drawing::capture(const Viewport& viewport) {
    check(viewport);
    return with_device_errors([&] { return state_->capture(viewport); });
}

const DrawingStatistics& Drawing::statistics() const { return state_->scene().statistics(); }

} // namespace curvet
