#include "curvet/viewer/window/controls.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

namespace curvet::viewer {
namespace {

constexpr int ctrl = ImGuiKeyModFlags_Ctrl;

struct Shortcut {
    const char* name; ///< None for a second key that needs no line of its own.
    const char* meaning;
    int key;
    int modifiers;
    void (*act)(Controls& controls);
};

void turn_page(Session& session, std::size_t step) {
    session.show_page(session.page() ? (session.page().value_or(0) + step) % gallery().size() : 0);
}

void let_go(Controls& controls) {
    if (!std::exchange(controls.shows_keys, false) && !std::exchange(controls.tour.driving, false)) {
        controls.session.editor.select({});
    }
}

constexpr std::array shortcuts{
    Shortcut{"Delete", "Delete the point", GLFW_KEY_DELETE, 0, [](Controls& c) { c.session.editor.delete_point(); }},
    Shortcut{nullptr, nullptr, GLFW_KEY_BACKSPACE, 0, [](Controls& c) { c.session.editor.delete_point(); }},
    Shortcut{"Ctrl+Z", "Undo", 'Z', ctrl, [](Controls& c) { c.session.editor.undo(); }},
    Shortcut{"Ctrl+Y, Ctrl+Shift+Z", "Redo", 'Y', ctrl, [](Controls& c) { c.session.editor.redo(); }},
    Shortcut{nullptr, nullptr, 'Z', ctrl | ImGuiKeyModFlags_Shift, [](Controls& c) { c.session.editor.redo(); }},
    Shortcut{"Ctrl+S", "Save", 'S', ctrl, [](Controls& c) { c.session.save(); }},
    Shortcut{"Ctrl+Q", "Quit", 'Q', ctrl, [](Controls& c) { c.session.close(); }},
    Shortcut{"Esc", "Stop driving, or select nothing", GLFW_KEY_ESCAPE, 0, let_go},
    Shortcut{"F", "Fit", 'F', 0, [](Controls& c) { c.session.view.fit(*c.session.draft.scene()); }},
    Shortcut{"3", "In 3D, or from above", '3', 0, [](Controls& c) { c.toggle_3d(); }},
    Shortcut{"D", "Drive along the road", 'D', 0, [](Controls& c) { c.tour.driving = !c.tour.driving; }},
    Shortcut{"Space", "Pause what moves", GLFW_KEY_SPACE, 0, [](Controls& c) { c.paused = !c.paused; }},
    Shortcut{"Page Down, Page Up", "Turn the gallery's pages", GLFW_KEY_PAGE_DOWN, 0,
             [](Controls& c) { turn_page(c.session, 1); }},
    Shortcut{nullptr, nullptr, GLFW_KEY_PAGE_UP, 0, [](Controls& c) { turn_page(c.session, gallery().size() - 1); }},
    Shortcut{"F12", "Save a screenshot", GLFW_KEY_F12, 0, [](Controls& c) { c.wants_screenshot = true; }},
    Shortcut{"F1", "This list", GLFW_KEY_F1, 0, [](Controls& c) { c.shows_keys = !c.shows_keys; }},
};

constexpr std::array<std::pair<const char*, const char*>, 8> gestures{{
    {"Drag", "Move a point or handle, or pan"},
    {"Alt or Shift + drag", "Move a handle alone, making a corner"},
    {"Right drag", "Orbit"},
    {"Wheel", "Zoom"},
    {"Click", "Select a curve"},
    {"Double-click", "Add a point on a curve"},
    {"Ctrl + click", "Add a point at the curve's end"},
    {"Drop a file", "Open it"},
}};

} // namespace

void follow_keys(Controls& controls) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || controls.session.question()) {
        return;
    }
    for (const Shortcut& shortcut : shortcuts) {
        if (io.KeyMods == shortcut.modifiers && ImGui::IsKeyPressed(shortcut.key, false)) {
            controls.session.attempt([&] { shortcut.act(controls); });
        }
    }
    for (const Switch& each : overlay_switches) {
        if (io.KeyMods == 0 && ImGui::IsKeyPressed(each.key, false)) {
            controls.session.overlays.*each.state = !(controls.session.overlays.*each.state);
        }
    }
}

void list_keys() {
    const auto row = [](const char* name, const char* meaning) {
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine(12 * ImGui::GetFontSize());
        ImGui::TextUnformatted(meaning);
    };
    for (const auto& [name, meaning] : gestures) {
        row(name, meaning);
    }
    ImGui::Separator();
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.name != nullptr) {
            row(shortcut.name, shortcut.meaning);
        }
    }
    ImGui::Separator();
    for (const Switch& each : overlay_switches) {
        row(std::string(1, each.key).c_str(), each.label);
    }
}

} // namespace curvet::viewer
