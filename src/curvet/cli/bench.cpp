#include "curvet/cli/command.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/scene/frame_timing.hpp"

#include <fmt/format.h>

#include <memory>

namespace curvet::cli {
namespace {

struct BenchOptions {
    std::string input;
    int frames = 20;
    bool json = false;
    SizeRequest size;
    ReadOptions reading;
    RendererOptions renderer;
};

Exit bench(const BenchOptions& options) {
    const Scene scene = read_scene(options.input, options.reading);
    const Viewport viewport = about_input(options.input, [&] { return viewport_of(scene, options.size); });
    Renderer renderer{options.renderer};
    Drawing drawing{renderer, scene};
    const FrameTimes times = about_input(options.input, [&] {
        return time_frames(viewport, options.frames, [&](const Viewport& view) { drawing.draw(view); });
    });
    const DrawingStatistics& statistics = drawing.statistics();
    if (options.json) {
        print_json({{"device", renderer.device().description()},
                    {"frame_ms", {{"median", times.median}, {"min", times.min}}},
                    {"first_frame_ms", times.first},
                    {"frames", options.frames},
                    {"width", viewport.size.x},
                    {"height", viewport.size.y},
                    {"patches", statistics.patches},
                    {"draw_calls", statistics.draw_calls}});
    } else {
        print(fmt::format("{}\n{} x {} pixels, {} patches, {} draw calls\n"
                          "frame: median {:.2f} ms, min {:.2f} ms of {}; the first, with preparation, {:.2f} ms\n",
                          renderer.device().description(), viewport.size.x, viewport.size.y, statistics.patches,
                          statistics.draw_calls, times.median, times.min, options.frames, times.first));
    }
    return Exit::done;
}

} // namespace

Action define_bench(CLI::App& app) {
    const auto options = std::make_shared<BenchOptions>();
    app.add_option("IN", options->input, "The file to draw")->required();
    app.add_option("--frames", options->frames, "How many frames to time")
        ->check(CLI::Range{1, 1'000'000})
        ->capture_default_str();
    app.add_flag("--json", options->json, "Print JSON");
    add_size_options(app, options->size);
    add_read_options(app, options->reading);
    add_device_options(app, options->renderer);
    return [options] { return bench(*options); };
}

} // namespace curvet::cli
