#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace curvet::driver {

// What the Vulkan specification says that a tessellator makes of its levels.

enum class Domain : std::uint8_t { triangles, quads, isolines };
enum class Spacing : std::uint8_t { equal, fractional_even, fractional_odd };

struct Mode {
    Domain domain = Domain::quads;
    Spacing spacing = Spacing::equal;
    bool clockwise = false;
    bool points = false;
    bool lower_left_origin = false;

    auto operator<=>(const Mode&) const = default;
};

struct Levels {
    std::array<float, 4> outer{};
    std::array<float, 2> inner{};

    [[nodiscard]] static Levels all(float level) { return {{level, level, level, level}, {level, level}}; }
};

/// As a GLSL layout qualifier, which has no word for the origin.
[[nodiscard]] std::string qualifiers(const Mode& mode);
[[nodiscard]] std::string describe(const Mode& mode, const Levels& levels);

/// How one level divides an edge.
struct Division {
    float level = 1; ///< After clamping.
    int segments = 1;
    /// Otherwise two of the segments are shorter than the rest.
    [[nodiscard]] bool is_even() const { return level == static_cast<float>(segments); }
};

struct Shape {
    bool discarded = false;
    std::size_t edge_count = 0;      ///< How many outer levels count.
    std::array<Division, 4> outer{}; ///< For isolines: the lines, then each line's segments.
    std::array<Division, 2> inner{};
    std::size_t inner_vertices = 0;
    std::size_t vertices = 0;
    std::size_t primitives = 0;
    /// An inner level of 1 acts as just above 1, and with odd spacing its vertices may then land on the border.
    bool may_collapse = false;
};

[[nodiscard]] Shape model(const Mode& mode, const Levels& levels, int max_level);

} // namespace curvet::driver
