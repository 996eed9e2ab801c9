#include "peer.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/gpu/renderer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <iterator>
#include <memory>

namespace curvet::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view chromium_flags =
    "--enable-gpu --ignore-gpu-blocklist --enable-gpu-rasterization --disable-gpu-watchdog --use-gl=angle "
    "--use-angle=vulkan --use-vulkan=native --disable-skia-graphite "
    "--enable-features=Vulkan,VulkanFromANGLE,DefaultANGLEVulkan --enable-logging=stderr --no-first-run "
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-proxy-server "
    "--host-resolver-rules='MAP * ~NOTFOUND'";

std::string page_for(const Scene& scene, int frames) {
    const Viewport viewport = viewport_of(scene);
    nlohmann::json job = {
        {"width", viewport.size.x}, {"height", viewport.size.y}, {"background", format_color(scene.background)}};
    for (int frame = 0; frame <= frames; ++frame) {
        job["views"].push_back(moved_for_frame(viewport, frame).transform.coefficients());
    }
    for (const Shape& shape : scene.shapes) {
        std::vector<double> points;
        for (const Vec3 point : shape.subpaths.front().control_points()) {
            points.insert(points.end(), {point.x, point.y});
        }
        job["strokes"].push_back({{"points", points},
                                  {"color", format_color(shape.color.values().front())},
                                  {"width", shape.stroke.max_width()},
                                  {"cap", cap_names.at(static_cast<std::size_t>(shape.stroke.cap))},
                                  {"join", join_names.at(static_cast<std::size_t>(shape.stroke.join))}});
    }
    return fmt::format("<script>const job = {};\n{}</script>", job.dump(), read_file(CURVET_GANESH_SCRIPT));
}

/// The processor time, in milliseconds, of lavapipe's threads in a process group.
double llvmpipe_time(pid_t group) {
    double ticks = 0;
    std::error_code gone;
    for (const fs::directory_entry& process : fs::directory_iterator{"/proc"}) {
        for (const fs::directory_entry& thread : fs::directory_iterator{process.path() / "task", gone}) {
            std::ifstream stat{thread.path() / "stat"};
            const std::vector<std::string> fields{std::istream_iterator<std::string>{stat}, {}};
            if (fields.size() > 14 && fields[1].starts_with("(llvmpipe") && fields[4] == std::to_string(group)) {
                ticks += std::stod(fields[13]) + std::stod(fields[14]);
            }
        }
    }
    return 1000 * ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::optional<std::string> read_line(std::FILE* stream) {
    std::array<char, 1 << 16> line{};
    return std::fgets(line.data(), line.size(), stream) != nullptr ? std::optional<std::string>{line.data()}
                                                                   : std::nullopt;
}

struct BrowserRun {
    std::string result;
    double llvmpipe_time = 0;
};

BrowserRun run_browser(const fs::path& folder) {
    // `timeout` leads a process group of its own. Chromium will not start as root with its sandbox on.
    const std::string command =
        fmt::format("cd '{}' && echo $$ && exec timeout 300 chromium {} {} --user-data-dir=profile page.html 2>&1",
                    folder.string(), chromium_flags, geteuid() == 0 ? "--no-sandbox" : "");
    // NOLINTNEXTLINE(cert-env33-c): the shell is wanted here.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> browser{popen(command.c_str(), "r"), pclose};
    const pid_t group = std::stoi(read_line(browser.get()).value_or(""));
    BrowserRun run;
    while (const auto line = read_line(browser.get())) {
        if (const std::size_t start = line->find("RESULT {"); start != std::string::npos) {
            run = {line->substr(start + 7, line->find(" END") - start - 7), llvmpipe_time(group)};
            kill(-group, SIGKILL);
        }
    }
    return run;
}

} // namespace

Measurement measure_ganesh(const Scene& scene, int frames) {
    std::string folder = fs::temp_directory_path() / "curvet-bench-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    write_file(fs::path{folder} / "page.html", page_for(scene, frames));
    const BrowserRun run = run_browser(folder);
    fs::remove_all(folder);
    if (run.result.empty()) {
        throw std::runtime_error("Chromium is missing or gave no result");
    }
    const nlohmann::json result = nlohmann::json::parse(run.result);
    const FrameTimes times = summarise_frames(result.at("times").get<std::vector<double>>());
    // Chromium may report Vulkan and still draw on the CPU. That can be told only on a software device.
    const bool software = Renderer{}.device().kind == "software";
    if (software && run.llvmpipe_time < times.min * frames / 10) {
        throw std::runtime_error("Chromium did not draw on the Vulkan device");
    }
    return {times, result.at("brightness").get<double>(),
            fmt::format("Chromium {}, {}", result.at("version").get<std::string>(),
                        software ? "on lavapipe's threads" : "asked to use Vulkan (see chrome://gpu)")};
}

} // namespace curvet::bench
