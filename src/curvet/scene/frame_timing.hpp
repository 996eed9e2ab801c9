#pragma once

#include "curvet/scene/viewport.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace curvet {

/// The view for a benchmark's frame: a little more zoomed, turned and shifted each time, so that nothing can be reused.
[[nodiscard]] inline Viewport moved_for_frame(const Viewport& viewport, int frame) {
    const double phase = frame;
    const Affine motion = Affine::translate(Vec2{std::sin(1.7 * phase), std::sin(2.3 * phase)} * 3.0) *
                          Affine::rotate(0.01 * std::sin(1.1 * phase)) *
                          Affine::scale(1 + 0.02 * std::sin(0.7 * phase));
    return {viewport.size, motion.about(Vec2{viewport.size} / 2.0) * viewport.transform, viewport.camera};
}

/// In milliseconds.
struct FrameTimes {
    double first = 0; ///< Includes whatever is prepared once, and counts in neither of the others.
    double median = 0;
    double min = 0;
};

/// From the time of a first frame and at least one more.
[[nodiscard]] inline FrameTimes summarise_frames(std::vector<double> times) {
    std::sort(times.begin() + 1, times.end());
    return {times[0], (times[times.size() / 2] + times[(times.size() + 1) / 2]) / 2, times[1]};
}

/// Times `draw(view)` for a first frame and then `frames` more, of which there must be at least one.
template <class Draw> [[nodiscard]] FrameTimes time_frames(const Viewport& viewport, int frames, const Draw& draw) {
    std::vector<double> times;
    for (int frame = 0; frame <= frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        draw(moved_for_frame(viewport, frame));
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return summarise_frames(std::move(times));
}

} // namespace curvet
