#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/text/font_library.hpp"
#include "curvet/viewer/motion.hpp"
#include "curvet/viewer/options.hpp"
#include "curvet/viewer/shader_folder.hpp"
#include "curvet/viewer/watcher.hpp"
#include "curvet/viewer/window/canvas.hpp"
#include "curvet/viewer/window/controls.hpp"
#include "curvet/viewer/window/mouse.hpp"
#include "curvet/viewer/window/presenter.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

namespace curvet::viewer {
namespace {

/// How long the picture must rest before its triangles are counted.
constexpr double resting_seconds = 0.3;
/// Larger scenes have theirs counted only on request.
constexpr std::size_t most_patches_to_count = 20'000;

void style_interface(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle{};
    ImGui::StyleColorsLight();
    style.FrameRounding = style.GrabRounding = 3;
    style.FrameBorderSize = 1;
    style.Colors[ImGuiCol_TextDisabled] = {0.38F, 0.39F, 0.43F, 1};
    style.ScaleAllSizes(scale);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ImFontConfig size;
    size.SizePixels = std::round(15 * scale);
    if (const std::optional<Font> font = FontLibrary{}.find("DejaVu Sans");
        font && extension_of(font->name()) == ".ttf") {
        fonts.AddFontFromFileTTF(font->name().c_str(), size.SizePixels);
    } else {
        fonts.AddFontDefault(&size);
    }
}

void draw_labels(const std::vector<Label>& labels) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [pixel, text, color] : labels) {
        const glm::vec2 at{glm::round(pixel)};
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        list.AddRectFilled({at.x - 3, at.y - 1}, {at.x + size.x + 3, at.y + size.y + 1}, ImColor{255, 255, 255, 210},
                           3);
        list.AddText({at.x, at.y}, ImColor{color.r, color.g, color.b}, text.c_str());
    }
}

/// The vertices of Dear ImGui's last frame.
std::string interface_bytes() {
    const ImDrawData& data = *ImGui::GetDrawData();
    std::string bytes;
    for (const ImDrawList* list : std::span{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)}) {
        bytes.append(reinterpret_cast<const char*>(list->VtxBuffer.Data),
                     static_cast<std::size_t>(list->VtxBuffer.size_in_bytes()));
    }
    return bytes;
}

class Application {
public:
    explicit Application(const Options& options)
        : renderer_options_(options.renderer), controls_(options.input, options.reading),
          presenter_(window_, options.renderer.device) {
        if (options.shaders) {
            renderer_options_.shaders = std::ref(shaders_.emplace(*options.shaders));
            watch(shader_watcher_, *options.shaders);
        }
        restart_renderers();
    }

    void run() {
        while (true) {
            follow_files();
            const glm::ivec2 size = window_.size();
            const bool is_visible = size.x > 0 && size.y > 0;
            if (is_visible) {
                step(size);
            }
            if (session().closed()) {
                return;
            }
            wait(is_visible);
        }
    }

private:
    /// What the window shows.
    struct Picture {
        std::size_t revision = 0;
        Viewport viewport{};
        Scene sketch{};
        std::string interface{};
    };

    [[nodiscard]] Session& session() { return controls_.session; }

    [[nodiscard]] bool is_moving() const {
        const Overlays& overlays = controls_.session.overlays;
        return !controls_.paused && (controls_.tour.driving || (motion_ && (overlays.riders || overlays.steering)));
    }

    void wait(bool is_visible) {
        const double rest = changed_at_ + resting_seconds - glfwGetTime();
        if (is_visible && (window_.needs_drawing || is_moving())) {
            glfwWaitEventsTimeout(std::max(1e-3, stepped_at_ + 1.0 / 120 - glfwGetTime()));
        } else if (is_visible && !has_rested_) {
            glfwWaitEventsTimeout(std::max(1e-3, rest));
        } else {
            glfwWaitEvents();
        }
    }

    void watch(std::optional<Watcher>& watcher, const std::filesystem::path& path) {
        try {
            watcher.emplace(path, glfwPostEmptyEvent);
        } catch (const std::system_error& failure) {
            session().notice = failure.what();
        }
    }

    void restart_renderers() {
        HostDevice host = presenter_.host();
        host.shaders = renderer_options_.shaders;
        canvas_ = std::make_unique<Canvas>(host);
        inspector_ = std::make_unique<Inspector>(renderer_options_, glfwPostEmptyEvent);
    }

    void follow_files() {
        if (window_.dropped) {
            session().open(*window_.dropped);
            window_.dropped.reset();
        }
        if (std::exchange(window_.wants_to_close, false)) {
            session().close();
        }
        if (file_watcher_ && file_watcher_->take_change()) {
            session().reload();
        }
        if (shaders_ && shader_watcher_ && shader_watcher_->take_change() && shaders_->reload()) {
            restart_renderers();
            window_.needs_drawing = true;
        }
    }

    /// The title and the watcher follow the session's file.
    void follow_session() {
        if (const std::optional<std::filesystem::path>& file = session().file(); file != watched_) {
            watched_ = file;
            file_watcher_.reset();
            if (file) {
                watch(file_watcher_, *file);
                session().reload(); // It may have been saved since it was read.
            }
        }
        const std::string title = fmt::format("{}{} - curvet", session().name(), session().draft.modified() ? "*" : "");
        if (title != std::exchange(title_, title)) {
            glfwSetWindowTitle(window_.handle(), title.c_str());
        }
    }

    [[nodiscard]] std::string errors() const {
        std::string all;
        for (const std::string& each : {controls_.session.error, shaders_ ? shaders_->errors() : "", drawing_error_}) {
            all += (all.empty() || each.empty() ? "" : "\n") + each;
        }
        return all;
    }

    void run_interface(const std::vector<Label>& labels = {}) {
        window_.begin_interface();
        follow_keys(controls_);
        if (!session().question()) {
            session().attempt([&] { mouse_.follow(session()); });
        }
        readings_.errors = errors();
        show_panel(controls_, readings_, scale_);
        draw_labels(labels);
        if (!ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemActive()) {
            session().draft.end_step();
        }
        ImGui::Render();
    }

    void advance() {
        const double elapsed = glfwGetTime() - stepped_at_;
        stepped_at_ += elapsed;
        const double seconds = is_moving() ? std::min(elapsed, 0.1) : 0;
        controls_.tour.advance(seconds);
        const std::optional<std::size_t> curve = session().editor.curve();
        const std::pair subject{session().name(), curve};
        const bool is_wanted = session().overlays.riders || session().overlays.steering;
        if (std::exchange(motion_subject_, subject) != subject || !is_wanted) {
            motion_.reset();
        }
        if (!curve || !is_wanted) {
            return;
        }
        const Path3 path = session().draft.curves()[*curve].placed();
        Motion& motion = motion_ ? *motion_ : motion_.emplace(path);
        motion.follow(path);
        motion.advance(seconds);
    }

    void set_stage() {
        try {
            stage_.follow(session().draft, session().view, controls_.tour.driving);
        } catch (const InputError& failure) {
            session().notice = failure.what();
            controls_.tour.driving = false;
            session().view.look_from_above();
            stage_.follow(session().draft, session().view, false);
        }
    }

    void inspect() {
        const Overlays& overlays = session().overlays;
        const Viewport viewport = session().view.viewport();
        if (shown_.revision != session().draft.revision() || shown_.viewport != viewport) {
            changed_at_ = glfwGetTime();
        }
        has_rested_ = glfwGetTime() >= changed_at_ + resting_seconds;
        const bool counts = has_rested_ && readings_.patches <= most_patches_to_count;
        const Inquiry inquiry{session().draft.revision(), viewport, overlays.triangles || counts, overlays.difference};
        readings_.inspection = inquiry.triangles || inquiry.difference ? inspector_->inspect(stage_, inquiry) : nullptr;
    }

    [[nodiscard]] Sketch sketch() {
        Session& now = session();
        Sketch sketch{now.view, static_cast<double>(scale_)};
        if (readings_.inspection != nullptr) {
            readings_.inspection->draw_difference(sketch);
            if (now.overlays.triangles) {
                readings_.inspection->draw_triangles(sketch);
            }
        }
        explain(sketch, now.draft, now.editor, now.overlays);
        controls_.tour.draw(sketch);
        draw_handles(sketch, now.draft, now.editor, now.editor.handle_near(Mouse::cursor()));
        if (motion_ && now.overlays.riders) {
            motion_->draw_riders(sketch);
        }
        if (motion_ && now.overlays.steering) {
            motion_->draw_vehicles(sketch);
        }
        return sketch;
    }

    void step(glm::ivec2 size) {
        if (scale_ != window_.scale()) {
            scale_ = window_.scale();
            style_interface(scale_);
            presenter_.upload_fonts();
            session().editor.reach = Editor::normal_reach * static_cast<double>(scale_);
        }
        const double left = std::min(static_cast<double>(panel_width * scale_), size.x - 1.0);
        session().view.resize(size, {{left, 0}, Vec2{size}});
        readings_.inspection = nullptr;
        while (window_.has_input()) {
            run_interface();
        }
        follow_session();
        advance();
        set_stage();
        inspect();
        // A window of Dear ImGui takes two frames to find its size.
        run_interface();
        run_interface();
        Sketch marks = sketch();
        run_interface(marks.labels);
        set_stage();
        Picture picture{session().draft.revision(), session().view.viewport(), std::move(marks.scene),
                        interface_bytes()};
        const bool scene_changed = picture.revision != shown_.revision || picture.viewport != shown_.viewport ||
                                   picture.sketch != shown_.sketch;
        if (scene_changed || picture.interface != shown_.interface || window_.needs_drawing ||
            controls_.wants_screenshot) {
            draw(std::move(picture), scene_changed);
        }
    }

    void draw(Picture picture, bool timed) {
        const double start = glfwGetTime();
        Image screenshot{{0, 0}};
        const auto record = [&](VkCommandBuffer commands, const TargetImage& target) {
            canvas_->record(commands, target, stage_, session().draft, picture.viewport, picture.sketch);
        };
        std::string error;
        try {
            window_.needs_drawing =
                !presenter_.draw(picture.viewport.size, record, controls_.wants_screenshot ? &screenshot : nullptr);
        } catch (const InputError& failure) {
            error = failure.what();
            window_.needs_drawing = false;
            restart_renderers();
        }
        readings_.frame_ms = timed ? 1000 * (glfwGetTime() - start) : readings_.frame_ms;
        readings_.patches = canvas_->patches();
        readings_.ribbons = stage_.ground()->ribbons.size();
        readings_.device = canvas_->device().name;
        readings_.inspection = nullptr;
        drawing_error_ = error;
        window_.needs_drawing |= errors() != readings_.errors;
        shown_ = std::move(picture);
        if (!screenshot.pixels().empty()) {
            controls_.wants_screenshot = false;
            window_.needs_drawing = true;
            session().attempt([&] {
                const std::filesystem::path file = session().unused_name(".png");
                write_png(file, screenshot);
                session().notice = "Saved " + file.string();
            });
        }
    }

    RendererOptions renderer_options_;
    Controls controls_;
    Window window_;
    Presenter presenter_;
    std::optional<ShaderFolder> shaders_;
    std::unique_ptr<Canvas> canvas_;
    std::unique_ptr<Inspector> inspector_;
    std::optional<Watcher> shader_watcher_;
    std::optional<Watcher> file_watcher_;
    std::optional<std::filesystem::path> watched_;
    Stage stage_;
    std::optional<Motion> motion_;
    std::pair<std::string, std::optional<std::size_t>> motion_subject_; ///< Its file and curve.
    Mouse mouse_;
    Readings readings_;
    Picture shown_;
    std::string title_;
    std::string drawing_error_;
    float scale_ = 0;
    double stepped_at_ = 0;
    double changed_at_ = 0; ///< When the scene or the view last did.
    bool has_rested_ = false;
};

} // namespace
} // namespace curvet::viewer

void curvet_view(const curvet::viewer::Options& options) { curvet::viewer::Application{options}.run(); }
