#include "curvet/validate/driver/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace curvet::driver {
namespace {

std::size_t edge_count(Domain domain) {
    return std::array<std::size_t, 3>{3, 4, 2}.at(static_cast<std::size_t>(domain));
}
std::size_t inner_count(Domain domain) {
    return std::array<std::size_t, 3>{1, 2, 0}.at(static_cast<std::size_t>(domain));
}

Division divide(float level, Spacing spacing, int max_level) {
    const float lowest = spacing == Spacing::fractional_even ? 2 : 1;
    level = std::clamp(level, lowest, static_cast<float>(max_level - (spacing == Spacing::fractional_odd ? 1 : 0)));
    const auto segments = static_cast<int>(std::ceil(level));
    if (spacing == Spacing::equal) {
        return {static_cast<float>(segments), segments};
    }
    return {level, segments + (segments % 2 == (spacing == Spacing::fractional_odd ? 1 : 0) ? 0 : 1)};
}

} // namespace

std::string qualifiers(const Mode& mode) {
    constexpr std::array domains{"triangles", "quads", "isolines"};
    constexpr std::array spacings{"equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"};
    return fmt::format("{}, {}, {}{}", domains.at(static_cast<std::size_t>(mode.domain)),
                       spacings.at(static_cast<std::size_t>(mode.spacing)), mode.clockwise ? "cw" : "ccw",
                       mode.points ? ", point_mode" : "");
}

std::string describe(const Mode& mode, const Levels& levels) {
    const auto inner = std::span{levels.inner}.first(inner_count(mode.domain));
    return fmt::format("layout({}){}, outer levels ({}){}", qualifiers(mode),
                       mode.lower_left_origin ? " with the lower-left origin" : "",
                       fmt::join(std::span{levels.outer}.first(edge_count(mode.domain)), ", "),
                       inner.empty() ? "" : fmt::format(", inner ({})", fmt::join(inner, ", ")));
}

Shape model(const Mode& mode, const Levels& levels, int max_level) {
    Shape shape{.edge_count = edge_count(mode.domain)};
    int border = 0;
    for (std::size_t edge = 0; edge < shape.edge_count; ++edge) {
        if (levels.outer[edge] <= 0) {
            return {.discarded = true};
        }
        const bool counts_lines = mode.domain == Domain::isolines && edge == 0;
        shape.outer[edge] = divide(levels.outer[edge], counts_lines ? Spacing::equal : mode.spacing, max_level);
        border += shape.outer[edge].segments;
    }
    if (mode.domain == Domain::isolines) {
        const auto lines = static_cast<std::size_t>(shape.outer[0].segments);
        shape.primitives = lines * static_cast<std::size_t>(shape.outer[1].segments);
        shape.vertices = shape.primitives + lines;
        return shape;
    }

    const auto inner = std::span{shape.inner}.first(inner_count(mode.domain));
    std::ranges::transform(std::span{levels.inner}.first(inner.size()), inner.begin(),
                           [&](float level) { return divide(level, mode.spacing, max_level); });
    const auto is_one = [](Division division) { return division.segments == 1; };
    if (std::cmp_greater(border, shape.edge_count) || !std::ranges::all_of(inner, is_one)) {
        shape.may_collapse = mode.spacing == Spacing::fractional_odd && std::ranges::any_of(inner, is_one);
        std::ranges::replace_if(inner, is_one, divide(std::nextafter(1.0F, 2.0F), mode.spacing, max_level));
    }
    const int n = shape.inner[0].segments;
    const int in_triangle = n % 2 == 1 ? 3 * (n - 1) * (n - 1) / 4 : 3 * n * (n - 2) / 4 + 1;
    shape.inner_vertices =
        static_cast<std::size_t>(mode.domain == Domain::quads ? (n - 1) * (shape.inner[1].segments - 1) : in_triangle);
    shape.vertices = shape.inner_vertices + static_cast<std::size_t>(border);
    // Euler's formula for a triangulated polygon.
    shape.primitives = shape.vertices + shape.inner_vertices - 2;
    return shape;
}

} // namespace curvet::driver
