#pragma once

#include "curvet/viewer/session.hpp"

#include <imgui.h>

namespace curvet::viewer {

/// Turns what the mouse does over the picture, in one frame of Dear ImGui, into edits and moves of the view.
class Mouse {
public:
    [[nodiscard]] static Vec2 cursor() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

    /// Throws as edits do.
    void follow(Session& session) {
        const ImGuiIO& io = ImGui::GetIO();
        if (!io.WantCaptureMouse && gesture_ == Gesture::none) {
            if (io.MouseWheel != 0) {
                session.view.zoom(cursor(), std::pow(1.2, static_cast<double>(io.MouseWheel)));
            }
            begin(session);
        }
        has_moved_ = has_moved_ || glm::distance(cursor(), last_) > session.editor.reach / 3;
        if (!ImGui::IsAnyMouseDown()) {
            if (std::exchange(gesture_, Gesture::none) == Gesture::click_or_pan && !has_moved_) {
                session.editor.click(last_);
            }
        } else if (has_moved_ && cursor() != last_) {
            move(session, std::exchange(last_, cursor()));
        }
    }

private:
    enum class Gesture : std::uint8_t { none, click_or_pan, pan, orbit, drag };

    void begin(Session& session) {
        last_ = cursor();
        has_moved_ = false;
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            gesture_ = Gesture::orbit;
        } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) {
            gesture_ = Gesture::pan;
        } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            session.notice.clear();
            if (ImGui::GetIO().KeyCtrl) {
                session.editor.extend_to(last_);
            } else if (session.editor.grab(last_)) {
                gesture_ = Gesture::drag;
            } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                session.editor.insert(last_);
            } else {
                gesture_ = Gesture::click_or_pan;
            }
        }
    }

    void move(Session& session, Vec2 from) const {
        if (gesture_ == Gesture::drag) {
            session.editor.drag(cursor(), ImGui::GetIO().KeyAlt || ImGui::GetIO().KeyShift);
        } else if (gesture_ == Gesture::orbit) {
            session.view.orbit((cursor() - from) * (3 / session.view.area().size().y));
        } else if (gesture_ != Gesture::none) {
            session.view.pan(from, cursor());
        }
    }

    Gesture gesture_ = Gesture::none;
    Vec2 last_{0.0};
    bool has_moved_ = false; ///< Further than a hand does in a click.
};

} // namespace curvet::viewer
