#pragma once

#include "curvet/curves/point.hpp"

#include <array>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <variant>

struct GLFWwindow;

namespace curvet::viewer {

/// A GLFW window whose input goes to Dear ImGui. All of it is measured in the framebuffer's pixels.
class Window {
public:
    /// Throws DeviceError if there is no display.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    [[nodiscard]] glm::ivec2 size() const;
    /// How much larger than normal the interface should be.
    [[nodiscard]] float scale() const;

    /// Starts a frame of Dear ImGui with the oldest input that it has not seen. It knows only the state at each frame,
    /// and so would miss what happens within a slow one.
    void begin_interface();
    [[nodiscard]] bool has_input() const { return !events_.empty(); }

    std::optional<std::filesystem::path> dropped;
    bool wants_to_close = false;
    bool needs_drawing = true; ///< The system has lost its contents.

private:
    struct Button {
        int number = 0;
        bool down = false;
    };
    struct Key {
        int key = 0;
        int action = 0;
    };
    struct Scroll {
        double steps = 0;
    };
    using Event = std::variant<Vec2, Button, Key, Scroll, char32_t>;

    void listen();
    void replay(const Event& event);

    GLFWwindow* handle_ = nullptr;
    std::deque<Event> events_;
    Vec2 cursor_{-1e9};
    std::array<bool, 3> buttons_{};
};

} // namespace curvet::viewer
