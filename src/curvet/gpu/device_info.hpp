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

struct DeviceInfo {
    std::string name;
    std::string driver;
    std::string kind; ///< "discrete", "integrated", "virtual", "software" or "other".
    std::string vulkan_version;
    std::string missing{}; ///< What curvet needs and the device lacks; empty if it is usable.
    std::vector<Ordering> orderings{};
    bool can_capture = false;
};

struct DeviceOptions {
    /// An index into list_devices(), or part of a name in any letter case. Empty prefers real hardware.
    std::string device{};
    std::optional<Ordering> ordering{}; ///< By default the fastest that the device has.
    /// If set, the Khronos validation layer runs, synchronisation checks included, and its messages come here.
    std::function<void(std::string_view)> on_validation_message{};
};

/// Throws DeviceError, saying what to install, if there is no device at all.
[[nodiscard]] std::vector<DeviceInfo> list_devices();

} // namespace curvet
