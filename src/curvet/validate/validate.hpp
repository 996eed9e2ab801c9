#pragma once

#include "curvet/gpu/renderer.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace curvet {

enum class Status : std::uint8_t { pass, fail, skip };
inline constexpr std::array<std::string_view, 3> status_names{"pass", "fail", "skip"};

struct Check {
    std::string name;
    Status status = Status::fail;
    std::string detail;
};

/// Checks the renderer on one scene: its picture and its bare coverage against the CPU reference, and its tessellated
/// vertices against the curves.
[[nodiscard]] std::vector<Check> validate(Renderer& renderer, const Scene& scene, const Viewport& viewport);

} // namespace curvet
