#include "peer.hpp"
#include "steps.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/data_url.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/images.hpp"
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
    "--disable-background-networking --disable-component-update --disable-sync "
    "--disable-quic --no-proxy-server "
    "--host-resolver-rules='MAP * ~NOTFOUND'";

using Json = nlohmann::json;

/// Lists the calls that build a Path2D.
struct Pen {
    Json* calls;

    void move(Vec2 to) const { calls->push_back({"moveTo", to.x, to.y}); }
    void line(Vec2 to) const { calls->push_back({"lineTo", to.x, to.y}); }
    void parabola(Vec2 /*from*/, Vec2 a, Vec2 to) const {
        calls->push_back({"quadraticCurveTo", a.x, a.y, to.x, to.y});
    }
    void curve(Vec2 a, Vec2 b, Vec2 to) const { calls->push_back({"bezierCurveTo", a.x, a.y, b.x, b.y, to.x, to.y}); }
    void close() const { calls->push_back(Json::array({"closePath"})); }
};

Json to_json(const Gradient& gradient) {
    if (gradient.ramp.spread != Spread::pad) {
        throw std::runtime_error("a canvas has no repeating gradients");
    }
    const auto& [radial, from, to, ramp] = gradient;
    Json json;
    if (radial) {
        json["radial"] = {from.centre.x, from.centre.y, from.radius, to.centre.x, to.centre.y, to.radius};
    } else {
        json["linear"] = {from.centre.x, from.centre.y, to.centre.x, to.centre.y};
    }
    for (const Stop& stop : ramp.stops) {
        json["stops"].push_back({stop.offset, format_color(stop.color)});
    }
    return json;
}

Json to_json(const Step& step, const std::vector<Affine>& views) {
    constexpr std::array verbs{"fill", "stroke", "clip", "unclip", "beginLayer", "endLayer"};
    Json json = {{"verb", verbs.at(static_cast<std::size_t>(step.verb))},
                 {"path", Json::array()},
                 {"transform", step.transform.coefficients()},
                 {"rule", fill_rule_names.at(static_cast<std::size_t>(step.rule))},
                 {"opacity", step.color.a},
                 {"paint", step.gradient ? to_json(*step.gradient) : Json(format_color(step.color))}};
    step.trace(Pen{&json["path"]});
    if (step.verb == Verb::stroke) {
        json["dash"] = step.stroke.dash_pattern();
        json["pen"] = {{"lineWidth", step.stroke.max_width()},
                       {"lineCap", cap_names.at(static_cast<std::size_t>(step.stroke.cap))},
                       {"lineJoin", join_names.at(static_cast<std::size_t>(step.stroke.join))},
                       {"miterLimit", step.stroke.miter_limit},
                       {"lineDashOffset", step.stroke.dash_offset}};
    }
    if (step.verb == Verb::begin_layer || step.verb == Verb::end_layer) {
        for (const Affine& view : views) {
            const Box2 pixels = step.layer_pixels(view);
            json["areas"].push_back({pixels.min.x, pixels.min.y, pixels.size().x, pixels.size().y});
        }
    }
    return json;
}

std::string page_for(const Scene& scene, int frames) {
    const Viewport viewport = viewport_of(scene);
    Json job = {{"width", viewport.size.x},
                {"height", viewport.size.y},
                {"background", format_color(scene.background)},
                {"steps", Json::array()}};
    std::vector<Affine> views;
    for (int frame = 0; frame <= frames; ++frame) {
        job["views"].push_back(views.emplace_back(moved_for_frame(viewport, frame).transform).coefficients());
    }
    for (const Step& step : steps_of(scene)) {
        job["steps"].push_back(to_json(step, views));
    }
    return fmt::format("<script>const job = JSON.parse('{}');\n{}</script>", job.dump(),
                       read_file(CURVET_GANESH_SCRIPT));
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
    std::string line;
    std::array<char, 1 << 16> piece{};
    while (!line.ends_with('\n') && std::fgets(piece.data(), piece.size(), stream) != nullptr) {
        line += piece.data();
    }
    return line.empty() ? std::nullopt : std::optional{line};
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
    // NOLINTNEXTLINE(bugprone-command-processor, bugprone-command-processor): the shell is wanted here.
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
    const std::string page = page_for(scene, frames);
    std::string folder = fs::temp_directory_path() / "curvet-bench-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    write_file(fs::path{folder} / "page.html", page);
    const BrowserRun run = run_browser(folder);
    fs::remove_all(folder);
    if (run.result.empty()) {
        throw std::runtime_error("Chromium is missing or gave no result");
    }
    const Json result = Json::parse(run.result);
    if (result.contains("error")) {
        throw std::runtime_error(result["error"].get<std::string>());
    }
    const FrameTimes times = summarise_frames(result.at("times").get<std::vector<double>>());
    // Chromium may report Vulkan and still draw on the CPU. That can be told only on a software device.
    const bool software = Renderer{}.device().kind == "software";
    if (software && run.llvmpipe_time < times.min * frames / 10) {
        throw std::runtime_error("Chromium did not draw on the Vulkan device");
    }
    return {times, decode_image(decode_data_url(result.at("picture").get<std::string>())),
            fmt::format("Chromium {}, {}", result.at("version").get<std::string>(),
                        software ? "on lavapipe's threads" : "asked to use Vulkan (see chrome://gpu)")};
}

} // namespace curvet::bench
