#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/viewer/window/controls.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <arpa/inet.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

namespace curvet::viewer {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// The deadline is far beyond what a loaded machine needs, and passes only in a test that fails.
testing::AssertionResult eventually(const std::function<bool()>& holds) {
    for (const auto deadline = std::chrono::steady_clock::now() + 120s; !holds(); std::this_thread::sleep_for(30ms)) {
        if (std::chrono::steady_clock::now() > deadline) {
            return testing::AssertionFailure() << "it never happened";
        }
    }
    return testing::AssertionSuccess();
}

/// A command that runs in the background until it ends or this does.
class Process {
public:
    Process(const std::filesystem::path& folder, const std::string& command) {
        std::array<std::string, 3> words{"sh", "-c", fmt::format("cd '{}' && exec {}", folder.string(), command)};
        const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
        if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
            throw std::runtime_error("cannot run " + command);
        }
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    ~Process() {
        if (!status()) {
            kill(id_, SIGTERM);
            waitpid(id_, nullptr, 0);
        }
    }

    /// Nothing while it runs.
    std::optional<int> status() {
        if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
            status_ = status;
        }
        return status_;
    }

    /// The scheduler's account of its first thread, which changes whenever that wakes.
    [[nodiscard]] std::string activity() const { return read_file(fmt::format("/proc/{}/schedstat", id_)); }

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

constexpr std::string_view scene_text = R"({{"width": 800, "height": 600, "background": "white", "paths": [
 {{"type": "catmull-rom", "points": [[100, 300], [{}], [700, 300]], "stroke": {{"color": "{}", "width": 60}}}}]}})";

constexpr Rgba8 blue{0, 0, 255, 255};
constexpr Rgba8 lime{0, 255, 0, 255};
constexpr Rgba8 paper{255};
constexpr Rgba8 error_banner{219, 31, 61, 255};

class RealWindow : public test::Workspace {
protected:
    void TearDown() override {
        program_.reset();
        server_.reset();
        Workspace::TearDown();
    }

    /// The server keeps its screen in a file, where the pixels can be read as the user would see them.
    void start(std::string_view arguments) {
        write_file(path("scene.json"), fmt::format(scene_text, "400, 150", "blue"));
        write_file(path("display"), "");
        server_ = std::make_unique<Process>(
            path(""), "Xvfb -displayfd 3 -screen 0 1280x800x24 -fbdir . -noreset 3>display 2>/dev/null");
        ASSERT_TRUE(eventually([&] { return read_file(path("display")).ends_with('\n'); }));
        display_ = fmt::format("DISPLAY=:{}", trim(read_file(path("display"))));
        program_ = std::make_unique<Process>(
            path(""), fmt::format("env {} VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "
                                  "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT "
                                  "'" CURVET_PROGRAM "' view scene.json {} >messages 2>&1",
                                  display_, arguments));
        expect_size({1220, 760});
        ASSERT_TRUE(shows({400, 170}, blue));
        send(fmt::format("mousemove {}", pixel({50, 50})));
    }

    void quit() {
        ASSERT_TRUE(eventually([&] { return program_->status().has_value(); }));
        EXPECT_EQ(program_->status(), 0);
        EXPECT_EQ(read_file(path("messages")), "");
    }

    void expect_size(glm::ivec2 size) {
        view_.resize(size, {{panel_width, 0}, Vec2{size}});
        view_.show({.size = {800, 600}});
    }

    void send(std::string_view input) const { succeed(fmt::format("{} timeout 120 xdotool {}", display_, input)); }

    [[nodiscard]] glm::ivec2 place(Vec2 point) const { return glm::round(view_.viewport().transform(point)); }
    [[nodiscard]] std::string pixel(Vec2 point) const { return fmt::format("{} {}", place(point).x, place(point).y); }

    [[nodiscard]] Rgba8 screen_at(glm::ivec2 at) const {
        const std::string screen = read_file(path("Xvfb_screen0"));
        std::array<std::uint32_t, 20> header{};
        std::memcpy(header.data(), screen.data(), sizeof header);
        // After the header and a table of colours come rows of blue, green, red and a spare byte.
        const std::size_t start = ntohl(header[0]) + std::size_t{12} * ntohl(header[19]) +
                                  ntohl(header[12]) * static_cast<std::size_t>(at.y) +
                                  4 * static_cast<std::size_t>(at.x);
        return {screen.at(start + 2), screen.at(start + 1), screen.at(start), 255};
    }

    [[nodiscard]] testing::AssertionResult shows(Vec2 point, Rgba8 color) const {
        return eventually([&] { return program_->status() || screen_at(place(point)) == color; }) && !program_->status()
                   ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << "it never showed. " << read_file(path("messages"));
    }

    [[nodiscard]] testing::AssertionResult shows_error(bool shown) const {
        return eventually(
            [&] { return (screen_at({static_cast<int>(panel_width) + 3, 10}) == error_banner) == shown; });
    }

    [[nodiscard]] testing::AssertionResult falls_asleep() const {
        return eventually([&] {
            const std::string before = program_->activity();
            std::this_thread::sleep_for(500ms);
            return program_->activity() == before;
        });
    }

private:
    std::unique_ptr<Process> server_;
    std::unique_ptr<Process> program_;
    std::string display_;
    View view_;
};

TEST_F(RealWindow, DragsUndoesSavesResizesAndReloads) {
    ASSERT_NO_FATAL_FAILURE(start(""));
    send(fmt::format("mousemove {} mousedown 1 mousemove {} mousemove {} mouseup 1", pixel({400, 150}),
                     pixel({400, 300}), pixel({400, 450})));
    ASSERT_TRUE(shows({400, 470}, blue));
    ASSERT_TRUE(shows({400, 170}, paper));
    send("key ctrl+z");
    ASSERT_TRUE(shows({400, 170}, blue));
    ASSERT_TRUE(shows({400, 470}, paper));
    send("key ctrl+shift+z");
    ASSERT_TRUE(shows({400, 470}, blue));

    send("key ctrl+s");
    const auto saved_point = [&] { return Json::parse(read_file(path("scene.json")))["paths"][0]["points"][1]; };
    ASSERT_TRUE(eventually([&] { return saved_point()[1] != 150; }));
    const double y = saved_point()[1];
    EXPECT_NEAR(y, 450, 1.5);
    EXPECT_EQ(read_file(path("scene.json")), fmt::format(scene_text, fmt::format("400, {}", y), "blue"));

    send("search --name '^scene.json' windowsize 800 500");
    expect_size({800, 500});
    ASSERT_TRUE(shows({400, 470}, blue));

    write_file(path("scene.json"), "{\"paths\": [");
    ASSERT_TRUE(shows_error(true));
    ASSERT_TRUE(shows({400, 470}, blue));
    write_file(path("scene.json"), fmt::format(scene_text, "400, 150", "lime"));
    ASSERT_TRUE(shows({400, 170}, lime));
    ASSERT_TRUE(shows_error(false));

    send(fmt::format("mousemove {} key F12", pixel({50, 50})));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(path("scene.png")); }));
    const Image screenshot = read_png("scene.png");
    ASSERT_EQ(screenshot.size(), glm::ivec2(800, 500));
    EXPECT_EQ(screenshot.at(place({400, 170}).x, place({400, 170}).y), lime);
    EXPECT_TRUE(falls_asleep());

    // With an edit, quitting asks first, and its second answer discards the edit.
    send(fmt::format("mousemove {} click 1 key Delete", pixel({400, 150})));
    ASSERT_TRUE(shows({400, 320}, lime));
    send("key ctrl+q key 2");
    quit();
    EXPECT_EQ(read_file(path("scene.json")), fmt::format(scene_text, "400, 150", "lime"));
}

TEST_F(RealWindow, FollowsShadersAndShowsTheirErrors) {
    std::filesystem::copy(CURVET_SOURCE_DIR "/shaders", path("shaders"));
    ASSERT_NO_FATAL_FAILURE(start("--shaders shaders"));
    std::string control = read_file(path("shaders/stroke.tesc"));
    write_file(path("shaders/stroke.tesc"), control + "oops");
    ASSERT_TRUE(shows_error(true));
    ASSERT_TRUE(shows({400, 170}, blue));
    write_file(path("shaders/stroke.tesc"), control.insert(control.rfind('}'), "gl_TessLevelOuter[0] = 0.0;"));
    ASSERT_TRUE(shows({400, 170}, paper));
    ASSERT_TRUE(shows_error(false));
    send("key ctrl+q");
    quit();
}

TEST_F(RealWindow, DrawsEveryPageOfTheGallery) {
    ASSERT_NO_FATAL_FAILURE(start(""));
    for (const Page& page : gallery()) {
        // A page is drawn right after it gives the window its name, and before the next key is read.
        send(fmt::format("key Next search --sync --name '^{}'", page.file));
    }
    send("key ctrl+q");
    quit();
}

TEST_F(RealWindow, PointsToRenderWithoutADisplay) {
    const test::Outcome outcome = run("env -u DISPLAY -u WAYLAND_DISPLAY curvet view assets/strokes.json");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("no display"));
    EXPECT_THAT(outcome.err, HasSubstr("curvet render"));
    EXPECT_THAT(succeed("ldd '" CURVET_PROGRAM "'"), testing::Not(testing::ContainsRegex("vulkan|glfw|X11")));
}

} // namespace
} // namespace curvet::viewer
