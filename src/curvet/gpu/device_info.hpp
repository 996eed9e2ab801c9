#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

/// How a device makes the fragments of a pixel take turns, from fastest to slowest.
enum class Ordering : std::uint8_t { raster_order, interlock, barriers };

inline constexpr std::array<std::string_view, 3> ordering_names{"raster-order", "interlock", "barriers"};

/// How tessellated vertices get back to the CPU. Only transform feedback shows how they are connected.
enum class CaptureRoute : std::uint8_t { feedback, stores };

inline constexpr std::array<std::string_view, 2> capture_route_names{"feedback", "stores"};

/// What shaders/capture.glsl must be compiled with.
[[nodiscard]] constexpr std::string_view capture_macro(CaptureRoute route) {
    return route == CaptureRoute::feedback ? "CAPTURE_BY_FEEDBACK" : "CAPTURE_BY_STORES";
}

struct DeviceInfo {
    std::string name;
    std::string driver;
    std::string kind; ///< "discrete", "integrated", "virtual", "software" or "other".
    std::string vulkan_version;
    std::string missing{}; ///< What curvet needs and the device lacks; empty if it is usable.
    std::vector<Ordering> orderings{};
    std::vector<CaptureRoute> capture_routes{};
    std::uint32_t max_tessellation_level = 0;
    bool has_multi_draw = false;
    bool is_portability_subset = false; ///< It is built on another API, and may lack isolines and point mode.

    [[nodiscard]] std::string description() const { return name + ", " + driver; }
};

struct DeviceOptions {
    /// An index into list_devices(), or part of a name in any letter case. Empty prefers real hardware.
    std::string device{};
    std::optional<Ordering> ordering{};          ///< By default the fastest that the device has.
    std::optional<CaptureRoute> capture_route{}; ///< By default the first that the device has.
    /// If set, the Khronos validation layer runs, synchronisation checks included, and its messages come here.
    std::function<void(std::string_view)> on_validation_message{};
};

/// Throws DeviceError, saying what to install, if there is no device at all.
[[nodiscard]] std::vector<DeviceInfo> list_devices();

} // namespace curvet
