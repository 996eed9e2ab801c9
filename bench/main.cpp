#include "peer.hpp"
#include "scenes.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/gpu/renderer.hpp"
#include "curvet/reference/render.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace curvet::bench {
namespace {

/// Anti-aliasing differs between renderers, but not by this much.
constexpr double max_difference = 20;

struct Options {
    std::vector<std::string> scenes{scene_names.begin(), scene_names.end()};
    int frames = 9;
    std::uint32_t seed = 1;
    double share = 1;
    std::filesystem::path folder;
    std::filesystem::path pictures;
};

Measurement measure_curvet(const Scene& scene, int frames) {
    Renderer renderer;
    Drawing drawing{renderer, scene};
    const Viewport viewport = viewport_of(scene);
    const FrameTimes times = time_frames(viewport, frames, [&](const Viewport& view) { drawing.draw(view); });
    return {times, drawing.render(moved_for_frame(viewport, frames)), renderer.device().description()};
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

/// The largest difference between the pictures' means over squares of 16 pixels, in levels of 255.
double difference(const Image& a, const Image& b) {
    double largest = 0;
    for_each_tile({a.size()}, 16, [&](const Viewport& tile, glm::ivec2 corner) {
        glm::ivec4 sum{0};
        for (int y = corner.y; y < corner.y + tile.size.y; ++y) {
            for (int x = corner.x; x < corner.x + tile.size.x; ++x) {
                sum += glm::ivec4{a.at(x, y)} - glm::ivec4{b.at(x, y)};
            }
        }
        largest = std::max(largest, largest_magnitude(Vec3{sum}) / 256);
    });
    return largest;
}

void compare_on(const std::string& name, const Scene& scene, const Options& options) {
    const Measurement ours = measure_curvet(scene, options.frames);
    const Image truth = reference::render(scene, moved_for_frame(viewport_of(scene), options.frames));
    const auto print_row = [&](std::string_view renderer, const Measurement& measured) {
        if (!options.pictures.empty()) {
            write_png(options.pictures / fmt::format("{}, {}.png", name, renderer), measured.picture);
        }
        const double levels = difference(measured.picture, truth);
        if (levels > max_difference) {
            throw std::runtime_error(fmt::format("{} drew another picture, {:.0f} levels off", renderer, levels));
        }
        fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f} | {:.0f} | {} |\n", name, renderer, measured.times.median,
                   measured.times.min, measured.times.median / ours.times.median, levels, measured.device);
    };
    print_row("curvet", ours);
    for (const auto& [peer, measure] : peers()) {
        try {
            print_row(peer, measure(scene, options.frames));
        } catch (const std::exception& error) {
            fmt::print("| {} | {} | | | | | not measured: {} |\n", name, peer, error.what());
        }
    }
}

Scene load(const std::string& name, const Options& options) {
    if (!std::filesystem::path{name}.has_extension()) {
        return make_scene(name, options.seed, options.share);
    }
    Scene scene = read_scene(name);
    scene.view = viewport_of(scene, {canvas.x, canvas.y}).transform;
    scene.size = canvas;
    scene.background = white;
    return scene;
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app{"Times curvet's frames beside other renderers'."};
    app.add_option("SCENE", options.scenes, "thin, thick, splines, page, or a file; by default those four");
    app.add_option("--frames", options.frames, "Frames to time after the first")->check(CLI::PositiveNumber);
    app.add_option("--seed", options.seed, "For the scenes");
    app.add_option("--share", options.share, "Multiplies the number of paths")->check(CLI::PositiveNumber);
    app.add_option("--write", options.folder, "Write the scenes into this folder instead")
        ->check(CLI::ExistingDirectory);
    app.add_option("--pictures", options.pictures, "Save each renderer's last frame in this folder")
        ->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argc, argv);

    if (options.folder.empty()) {
        fmt::print("| Scene | Renderer | Median ms | Min ms | Times curvet's | Levels off | On |\n"
                   "|---|---|--:|--:|--:|--:|---|\n");
    }
    for (const std::string& name : options.scenes) {
        const Scene scene = load(name, options);
        const std::string stem = std::filesystem::path{name}.stem();
        if (options.folder.empty()) {
            compare_on(stem, scene, options);
        } else {
            write_file(options.folder / (stem + ".json"), format_scene_json(scene));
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
