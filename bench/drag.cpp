// The processor time that the viewer needs for one move of a dragged point, apart from drawing the frame.
#include "scenes.hpp"

#include "curvet/formats/json/writer.hpp"
#include "curvet/gpu/renderer.hpp"
#include "curvet/scene/frame_timing.hpp"
#include "curvet/viewer/overlays.hpp"

#include <fmt/format.h>

#include <ctime>

namespace curvet::viewer {
namespace {

double thread_milliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

double median_move() {
    constexpr std::size_t curve = 500;
    constexpr Handle handle{50};
    Draft draft{format_scene_json(bench::make_scene("splines", 1)), {"splines.json"}};
    draft.edit_spline(curve, [](Json& spline) { set_type(spline, "catmull-rom"); });
    View view;
    view.resize(draft.scene()->size, {Vec2{0.0}, draft.scene()->size});
    view.show(*draft.scene());
    Editor editor{draft, view};
    editor.select(curve, handle);
    const Vec2 start{position_of(draft.spline(curve), handle)};
    Renderer renderer;
    Drawing drawing{renderer, *draft.scene()};

    std::vector<double> times;
    for (int move = 1; move <= 22; ++move) {
        drawing.draw(view.viewport());
        const std::size_t uploaded = drawing.statistics().uploaded_bytes;
        const double before = thread_milliseconds();
        editor.drag(start + Vec2{static_cast<double>(move)});
        for (const std::size_t shape : draft.take_changed_shapes()) {
            drawing.update(shape);
        }
        Sketch sketch{view, 1};
        draw_handles(sketch, draft, editor, editor.handle_near(start));
        times.push_back(thread_milliseconds() - before);
        if (drawing.statistics().uploaded_bytes == uploaded) {
            throw std::logic_error("the drag changed nothing");
        }
    }
    return summarise_frames(times).median;
}

} // namespace
} // namespace curvet::viewer

int main() {
    try {
        const double milliseconds = curvet::viewer::median_move();
        fmt::print("One move of a drag: {:.3f} ms; the target is under 1 ms\n", milliseconds);
        return milliseconds < 1 ? 0 : 1;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 2;
    }
}
