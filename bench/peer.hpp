#pragma once

#include "curvet/scene/frame_timing.hpp"
#include "curvet/scene/image.hpp"

#include <numeric>
#include <span>
#include <string>

namespace curvet::bench {

struct Measurement {
    FrameTimes times;
    double brightness = 0; ///< Of the last frame, to show that each renderer drew the same picture.
    std::string device;
};

// Each draws the scene's frames as time_frames() does, from paths that it built beforehand, and throws if it cannot.
// Peers are given only what the benchmark scenes use: one open subpath a shape, no dashes, no transforms.
[[nodiscard]] Measurement measure_ganesh(const Scene& scene, int frames);
[[nodiscard]] Measurement measure_qt(const Scene& scene, int frames);
[[nodiscard]] Measurement measure_cairo(const Scene& scene, int frames);

/// The mean of all four channels, from 0 to 255.
[[nodiscard]] inline double brightness(std::span<const unsigned char> bytes) {
    return std::accumulate(bytes.begin(), bytes.end(), 0.0) / static_cast<double>(bytes.size());
}

} // namespace curvet::bench
