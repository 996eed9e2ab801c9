#pragma once

#include "curvet/gpu/interface.hpp"
#include "curvet/gpu/surface.hpp"
#include "curvet/scene/paint.hpp"

#include <map>
#include <tuple>

namespace curvet::gpu {

/// A paint as shaders/paints.glsl needs it.
struct DevicePaint {
    int kind = paint_solid;
    Affine from_pixels{};
    glm::vec2 size{0};       ///< Of a texture. For a radial gradient, x is the a of its equation.
    glm::vec4 parameters{0}; ///< A radial gradient's circles, or a pixel's footprint on a texture and the cubic share.
    Spread spread = Spread::pad;
    std::span<const Stop> stops{};
    std::shared_ptr<const Surface> texture{};
};

[[nodiscard]] DevicePaint device_paint(const LinearGradient& gradient, const Affine& from_pixels);
[[nodiscard]] DevicePaint device_paint(const RadialGradient& gradient, const Affine& from_pixels);

/// It must not be used outside the layer's area.
[[nodiscard]] DevicePaint device_paint(const Layer& layer);

/// The layer, whose area starts at (0, 0), without end.
[[nodiscard]] DevicePaint tiled_paint(const Layer& tile, const Affine& from_pixels);

/// Appends what shaders/fill_block.glsl reads, for a target whose top left is the pixel `origin`.
void append_paint(const DevicePaint& paint, glm::ivec2 origin, std::vector<glm::u32vec4>& table);

/// The bitmaps of a scene, on the device.
class Textures {
public:
    explicit Textures(Recorder& recorder) : recorder_(&recorder) {}

    [[nodiscard]] DevicePaint paint(const Bitmap& bitmap, const Affine& from_pixels);

    /// Frees those that have not been used in many calls of this.
    void trim();

private:
    struct Entry {
        Shared<Image> image; ///< So that no other image can take its address.
        std::shared_ptr<const Surface> surface{};
        int idle = 0;
    };

    Recorder* recorder_;
    std::map<std::tuple<const Image*, int, int>, Entry> entries_; ///< By image and reduction.
};

} // namespace curvet::gpu
