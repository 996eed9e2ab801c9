#include "curvet/viewer/window/window.hpp"

#include "curvet/scene/errors.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>

namespace curvet::viewer {
namespace {

Window& owner_of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

/// GLFW names keys by their places on an American keyboard, but Ctrl+Z is where the Z is.
int key_by_letter(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

} // namespace

Window::Window() {
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        handle_ = glfwCreateWindow(1220, 760, "curvet", nullptr, nullptr);
    }
    if (handle_ == nullptr) {
        const char* reason = "";
        glfwGetError(&reason);
        const std::string message = std::string{"there is no display to open a window on ("} +
                                    (reason != nullptr ? reason : "no reason given") +
                                    "); `curvet render` draws to a PNG file without one";
        glfwTerminate();
        throw DeviceError(message);
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui_ImplGlfw_InitForVulkan(handle_, false);
    listen();
}

Window::~Window() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        std::deque<Event>& events = owner_of(handle).events_;
        if (!events.empty() && std::holds_alternative<Vec2>(events.back())) {
            events.pop_back();
        }
        events.emplace_back(Vec2{x, y});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        owner_of(handle).events_.emplace_back(Button{button, action == GLFW_PRESS});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int /*modifiers*/) {
        owner_of(handle).events_.emplace_back(Key{key_by_letter(key, scancode), action});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*sideways*/, double steps) {
        owner_of(handle).events_.emplace_back(Scroll{steps});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner_of(handle).events_.emplace_back(char32_t{character});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        if (count > 0) {
            owner_of(handle).dropped = paths[0];
        }
    });
    glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).wants_to_close = true; });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).needs_drawing = true; });
}

glm::ivec2 Window::size() const {
    glm::ivec2 size;
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return std::max(scale, 1.0F);
}

void Window::replay(const Event& event) {
    if (const auto* cursor = std::get_if<Vec2>(&event)) {
        cursor_ = *cursor;
    } else if (const auto* button = std::get_if<Button>(&event); button != nullptr && button->number < 3) {
        buttons_.at(static_cast<std::size_t>(button->number)) = button->down;
    } else if (const auto* key = std::get_if<Key>(&event)) {
        ImGui_ImplGlfw_KeyCallback(handle_, key->key, 0, key->action, 0);
    } else if (const auto* scroll = std::get_if<Scroll>(&event)) {
        ImGui_ImplGlfw_ScrollCallback(handle_, 0, scroll->steps);
    } else if (const auto* character = std::get_if<char32_t>(&event)) {
        ImGui_ImplGlfw_CharCallback(handle_, *character);
    }
}

void Window::begin_interface() {
    if (has_input()) {
        replay(events_.front());
        events_.pop_front();
    }
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 pixels{size()};
    io.MousePos = {static_cast<float>(cursor_.x) * io.DisplayFramebufferScale.x,
                   static_cast<float>(cursor_.y) * io.DisplayFramebufferScale.y};
    std::ranges::copy(buttons_, io.MouseDown);
    io.DisplaySize = {pixels.x, pixels.y};
    io.DisplayFramebufferScale = {1, 1};
    io.DeltaTime = std::max(io.DeltaTime, 1e-6F);
    ImGui::NewFrame();
}

} // namespace curvet::viewer
