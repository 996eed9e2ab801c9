#pragma once

#include "curvet/gpu/capture.hpp"
#include "curvet/gpu/device_info.hpp"
#include "curvet/gpu/drawing_statistics.hpp"
#include "curvet/gpu/shader_code.hpp"
#include "curvet/scene/image.hpp"
#include "curvet/scene/viewport.hpp"

#include <cstddef>
#include <memory>

namespace curvet {

/// The largest part of a picture that is drawn at once. Every Vulkan device allows it.
inline constexpr int max_tile_side = 4096;

struct RendererOptions {
    DeviceOptions device{};
    int tile_side = max_tile_side;
    /// Draw as on hardware, in one call, even on a software device. Large scenes then come out wrong on lavapipe.
    bool ignore_driver_faults = false;
    std::size_t max_captured_vertices = SIZE_MAX; ///< At a time. The device's buffers are a limit too.
    ShaderSource shaders = built_in_shader;
};

/// A Vulkan device that draws scenes. One thread at a time may use it and its drawings.
/// Everything here throws InputError for a bad scene or viewport and DeviceError if the device fails.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});

    [[nodiscard]] const DeviceInfo& device() const;
    [[nodiscard]] Ordering ordering() const;

    [[nodiscard]] Image render(const Scene& scene, const Viewport& viewport);
    [[nodiscard]] Image render(const Scene& scene) { return render(scene, viewport_of(scene)); }

private:
    friend class Drawing;
    struct State;
    std::shared_ptr<State> state_;
};

/// A scene on the device, for drawing many views of it. Pans, rotations and zooms reuse its patches until they leave
/// the range in which floats are accurate. The scene must outlive the drawing, and change only as update() allows.
class Drawing {
public:
    Drawing(Renderer& renderer, const Scene& scene);
    Drawing(Renderer& renderer, const Scene&& scene) = delete;

    [[nodiscard]] Image render(const Viewport& viewport);

    /// Draws and waits for the device, but reads no pixels back.
    void draw(const Viewport& viewport);

    /// Call it after changing `scene.shapes[shape]`, before drawing again. Only that shape is prepared and uploaded.
    void update(std::size_t shape);

    /// The vertices that the tessellation stages make for this view, which must fit one tile.
    /// The device must have a capture route.
    [[nodiscard]] Capture capture(const Viewport& viewport);

    [[nodiscard]] const DrawingStatistics& statistics() const;

private:
    class State;
    std::shared_ptr<State> state_;
};

/// Calls `visit(tile, corner)` with a viewport for each tile of the picture, row by row.
template <class Visit> void for_each_tile(const Viewport& viewport, int side, const Visit& visit) {
    for (int y = 0; y < viewport.size.y; y += side) {
        for (int x = 0; x < viewport.size.x; x += side) {
            const glm::ivec2 corner{x, y};
            visit(Viewport{glm::min(viewport.size - corner, side), Affine::translate(-corner) * viewport.transform,
                           viewport.camera},
                  corner);
        }
    }
}

} // namespace curvet
