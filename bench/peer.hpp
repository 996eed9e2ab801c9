#pragma once

#include "curvet/scene/frame_timing.hpp"
#include "curvet/scene/image.hpp"

#include <string>

namespace curvet::bench {

struct Measurement {
    FrameTimes times;
    Image picture; ///< The last frame, to show that each renderer drew the same picture.
    std::string device;
};

// Each draws the scene's frames as time_frames() does, from paths that it built beforehand, and throws if it cannot.
// The scene's background must be opaque.
[[nodiscard]] Measurement measure_ganesh(const Scene& scene, int frames);
[[nodiscard]] Measurement measure_qt(const Scene& scene, int frames);
[[nodiscard]] Measurement measure_cairo(const Scene& scene, int frames);

} // namespace curvet::bench
