#pragma once

#include "curvet/gpu/device_info.hpp"
#include "curvet/gpu/records.hpp"
#include "curvet/gpu/shader_code.hpp"

#include <functional>
#include <memory>
#include <span>

namespace curvet::gpu {

class Device;

/// Tessellation shaders under test. Their control points arrive in gl_Position.
struct ProbeProgram {
    Spirv control;
    Spirv evaluation; ///< It must call curvet_capture(), compiled for the probe's route.
    std::uint32_t control_points = 1;
    bool lower_left_origin = false;
};

/// Runs any tessellation shaders on a device, with none of the renderer's workarounds.
class Probe {
public:
    /// Makes one draw call of these control points. `expected` is about how many records that gives.
    using Draw = std::function<Records(std::span<const glm::vec4> control_points, std::size_t expected)>;

    /// Throws DeviceError if the device has no way to capture.
    explicit Probe(const DeviceOptions& options);

    [[nodiscard]] const DeviceInfo& device() const;
    [[nodiscard]] CaptureRoute route() const { return route_; }

    /// The result keeps the device alive.
    [[nodiscard]] Draw load(const ProbeProgram& program) const;

private:
    std::shared_ptr<const Device> device_;
    CaptureRoute route_;
};

} // namespace curvet::gpu
