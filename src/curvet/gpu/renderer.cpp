#include "curvet/gpu/renderer.hpp"

#include "curvet/gpu/stroke_pass.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

template <class Work> auto with_device_errors(const Work& work) {
    try {
        return work();
    } catch (const vk::SystemError& error) {
        throw DeviceError(fmt::format("the Vulkan device failed: {}", error.what()));
    }
}

gpu::DrawRules draw_rules(const gpu::Device& device, bool ignore_driver_faults) {
    const bool software = device.info().kind == "software" && !ignore_driver_faults;
    const bool barriers = device.ordering() == Ordering::barriers;
    return {.limit_vertices = software,
            .in_bands = software && !barriers,
            .seal = software && device.ordering() == Ordering::raster_order,
            .one_path_at_a_time = barriers};
}

} // namespace

struct Renderer::State {
    explicit State(const RendererOptions& options)
        : device(options.device), pass(device, draw_rules(device, options.ignore_driver_faults)),
          tile_side(std::clamp(options.tile_side, 1, max_tile_side)) {}

    gpu::Device device;
    gpu::StrokePass pass;
    int tile_side;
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
        for_each_tile(viewport, renderer_->tile_side, [&](const Viewport& tile, glm::ivec2 corner) {
            const gpu::Frame frame{tile.size, place(tile, false), scene_->background};
            statistics_.draw_calls += renderer_->pass.draw(*patches_, frame);
            if (image != nullptr) {
                renderer_->pass.target().read(tile.size, *image, corner, scene_->background);
            }
        });
    }

    Capture capture(const Viewport& viewport) {
        const gpu::Device& device = renderer_->device;
        if (!device.info().can_capture) {
            throw DeviceError(fmt::format("{} cannot store from its tessellation stages", device.info().name));
        }
        if (std::max(viewport.size.x, viewport.size.y) > max_tile_side) {
            throw InputError("a capture must fit one tile");
        }
        const gpu::Placement placement = place(viewport, true);
        // The buffer starts with the count, padded to a record's alignment. A first run only counts.
        constexpr std::size_t header = 16;
        const std::size_t most = (device.limits().maxStorageBufferRange - header) / sizeof(CapturedVertex);
        for (std::size_t capacity = 1;;) {
            const gpu::Buffer buffer{device, header + capacity * sizeof(CapturedVertex),
                                     vk::BufferUsageFlagBits::eStorageBuffer, gpu::Residence::host};
            std::uint32_t& count = buffer.mapped<std::uint32_t>().front();
            count = 0;
            renderer_->pass.draw(*patches_, {viewport.size, placement, scene_->background, &buffer});
            if (count <= capacity || capacity == most) {
                Capture capture{.vertices = std::vector<CapturedVertex>(std::min<std::size_t>(count, capacity)),
                                .sources = sources_,
                                .overflowed = count > capacity};
                const std::span<std::byte> records = std::as_writable_bytes(std::span{capture.vertices});
                std::ranges::copy(buffer.mapped<std::byte>().subspan(header, records.size()), records.begin());
                return capture;
            }
            capacity = std::min<std::size_t>(count + count / 8, most);
        }
    }

private:
    /// Prepares the scene again if its patches do not serve this view.
    gpu::Placement place(const Viewport& viewport, bool needs_sources) {
        if (patches_ && (!needs_sources || sources_.size() == patches_->count)) {
            if (const auto placement = validity_.placement(viewport)) {
                return *placement;
            }
        }
        patches_.reset();
        sources_.clear();
        gpu::Geometry geometry = gpu::prepare(*scene_, viewport, needs_sources);
        for (const gpu::PatchBlock& block : geometry.blocks) {
            sources_.insert(sources_.end(), block.sources.begin(), block.sources.end());
        }
        validity_ = geometry.validity;
        patches_ = std::make_unique<gpu::DevicePatches>(renderer_->pass.upload(geometry));
        statistics_.patches = patches_->count;
        ++statistics_.preparations;
        return {.shift = validity_.prepared_centre};
    }

    std::shared_ptr<Renderer::State> renderer_;
    const Scene* scene_;
    std::unique_ptr<gpu::DevicePatches> patches_;
    gpu::Validity validity_;
    std::vector<std::optional<gpu::Source>> sources_;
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
