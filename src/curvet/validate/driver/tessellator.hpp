#pragma once

#include "curvet/gpu/probe.hpp"
#include "curvet/validate/driver/model.hpp"

#include <functional>
#include <span>
#include <vector>

namespace curvet::driver {

/// A gl_TessCoord, ordered so that sets of them can be compared.
using Coord = std::array<float, 3>;

struct Vertex {
    std::uint32_t patch = 0; ///< Carried in the patch's own data.
    std::uint32_t primitive_id = 0;
    Coord coord{};
};

/// The thing under test.
struct Tessellator {
    /// Makes one draw call of these patches.
    std::function<std::vector<Vertex>(const Mode&, std::span<const Levels>)> draw;
    int max_level = 64;
    /// Vertices come primitive by primitive. Otherwise they are in no order, and how they connect is unknown.
    bool shows_primitives = true;
    bool has_isolines_and_points = true;
};

[[nodiscard]] Tessellator tessellator_of(const gpu::Probe& probe);

/// What a tessellator made of one patch.
struct Patch {
    Mode mode;
    Levels levels;
    Shape expected;
    std::vector<Coord> coords{};
    std::vector<Coord> distinct{}; ///< Sorted.
};

/// Tessellates the patches in draws small enough that a fault with large ones plays no part.
[[nodiscard]] std::vector<Patch> tessellate(const Tessellator& tessellator, const Mode& mode,
                                            std::span<const Levels> levels);

} // namespace curvet::driver
