#pragma once

#include "curvet/scene/viewport.hpp"
#include "curvet/validate/check.hpp"
#include "curvet/validate/shader_harness.hpp"

namespace curvet {

/// Measures someone's own tessellation shaders against the true curves.
class OwnShaderValidator {
public:
    /// Throws InputError if the shaders do not compile or do not follow the interface.
    OwnShaderValidator(const gpu::Probe& probe, const OwnShaders& shaders);

    [[nodiscard]] Subject validate(std::string name, const Scene& scene, const Viewport& viewport) const;

private:
    gpu::Probe::Draw draw_;
    double tolerance_;
    std::uint32_t max_level_;
};

} // namespace curvet
