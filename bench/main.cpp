#include "peer.hpp"
#include "scenes.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/gpu/renderer.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace curvet::bench {
namespace {

struct Options {
    std::vector<std::string> scenes{scene_names.begin(), scene_names.end()};
    int frames = 9;
    std::uint32_t seed = 1;
    double share = 1;
    std::string folder;
};

Measurement measure_curvet(const Scene& scene, int frames) {
    Renderer renderer;
    Drawing drawing{renderer, scene};
    const Viewport viewport = viewport_of(scene);
    const FrameTimes times = time_frames(viewport, frames, [&](const Viewport& view) { drawing.draw(view); });
    const Image last = drawing.render(moved_for_frame(viewport, frames));
    return {times, brightness({&last.pixels().front().r, last.pixels().size_bytes()}), renderer.device().description()};
}

std::vector<std::pair<std::string_view, Measurement (*)(const Scene&, int)>> peers() {
    return {
        {"Skia Ganesh", measure_ganesh},
#ifdef CURVET_HAS_QT
        {"Qt OpenGL", measure_qt},
#endif
#ifdef CURVET_HAS_CAIRO
        {"Cairo", measure_cairo},
#endif
    };
}

void compare_on(std::string_view name, const Scene& scene, int frames) {
    const Measurement ours = measure_curvet(scene, frames);
    const auto print_row = [&](std::string_view renderer, const Measurement& measured) {
        // Anti-aliasing differs between renderers, but not by this much.
        if (std::abs(measured.brightness - ours.brightness) > 3) {
            throw std::runtime_error(fmt::format("it drew another picture (brightness {:.1f}, not {:.1f})",
                                                 measured.brightness, ours.brightness));
        }
        fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.2f} | {} |\n", name, renderer, measured.times.median,
                   measured.times.min, measured.times.median / ours.times.median, measured.device);
    };
    print_row("curvet", ours);
    for (const auto& [peer, measure] : peers()) {
        try {
            print_row(peer, measure(scene, frames));
        } catch (const std::exception& error) {
            fmt::print("| {} | {} | | | | not measured: {} |\n", name, peer, error.what());
        }
    }
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app{"Times curvet's frames beside other renderers'."};
    app.add_option("SCENE", options.scenes, "thin, thick or splines; by default all");
    app.add_option("--frames", options.frames, "Frames to time after the first")->check(CLI::PositiveNumber);
    app.add_option("--seed", options.seed, "For the scenes");
    app.add_option("--share", options.share, "Multiplies the number of paths")->check(CLI::PositiveNumber);
    app.add_option("--write", options.folder, "Write the scenes into this folder instead")
        ->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argc, argv);

    if (options.folder.empty()) {
        fmt::print("| Scene | Renderer | Median ms | Min ms | Times curvet's | On |\n|---|---|--:|--:|--:|---|\n");
    }
    for (const std::string& name : options.scenes) {
        const Scene scene = make_scene(name, options.seed, options.share);
        if (options.folder.empty()) {
            compare_on(name, scene, options.frames);
        } else {
            write_file(std::filesystem::path{options.folder} / (name + ".json"), format_scene_json(scene));
        }
    }
    return 0;
}

} // namespace
} // namespace curvet::bench

int main(int argc, char** argv) {
    try {
        return curvet::bench::run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
