#include "curvet/validate/driver/patch_rules.hpp"

#include "curvet/curves/point.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace curvet::driver {
namespace {

template <class Keep> std::vector<float> positions_where(const Patch& patch, std::size_t axis, const Keep& keep) {
    std::vector<float> positions;
    for (const Coord& coord : patch.distinct) {
        if (keep(coord)) {
            positions.push_back(coord[axis]);
        }
    }
    std::ranges::sort(positions);
    positions.erase(std::ranges::unique(positions).begin(), positions.end());
    return positions;
}

/// All segments are equal, except that a fractional level has two shorter ones. Where those go is free, but they must
/// be placed symmetrically.
Fault check_division(const std::vector<float>& positions, Division division) {
    const auto segments = static_cast<std::size_t>(division.segments);
    if (positions.size() != segments + 1 || positions.front() != 0 || positions.back() != 1) {
        return fmt::format("{} positions where {} segments should run from 0 to 1", positions.size(), segments);
    }
    if (division.is_even()) {
        return unless(unevenness(positions) <= coordinate_tolerance, "a vertex is {:.2g} from even spacing",
                      unevenness(positions));
    }
    std::vector<float> lengths;
    for (std::size_t i = 0; i < segments; ++i) {
        lengths.push_back(positions[i + 1] - positions[i]);
        if (std::abs(positions[i] + positions[segments - i] - 1) > coordinate_tolerance) {
            return fmt::format("the vertex at {} has no mirror image", positions[i]);
        }
    }
    std::ranges::sort(lengths);
    const auto equal = [](float a, float b) { return std::abs(a - b) <= 2 * coordinate_tolerance; };
    return unless(equal(lengths[0], lengths[1]) && equal(lengths[2], lengths.back()),
                  "the segments are not all equal but for a shorter pair: {:.4g}", fmt::join(lengths, ", "));
}

Fault check_discard(const Patch& patch) {
    return unless(patch.coords.empty() == patch.expected.discarded, "{}",
                  patch.expected.discarded ? "it must be discarded, but has vertices" : "it was discarded");
}

Fault check_coordinates(const Patch& patch) {
    for (const Coord& coord : patch.distinct) {
        const bool in_range = std::ranges::all_of(coord, [](float x) { return x >= 0 && x <= 1; });
        const bool fits = patch.mode.domain == Domain::triangles ? std::abs(coord[0] + coord[1] + coord[2] - 1) <= 1e-6F
                                                                 : coord[2] == 0;
        if (!in_range || !fits) {
            return fmt::format("({}) is not in the domain", fmt::join(coord, ", "));
        }
    }
    return {};
}

Fault check_counts(const Patch& patch, bool shows_primitives) {
    const std::size_t corners = patch.mode.domain == Domain::isolines ? 2 : 3;
    if (shows_primitives && patch.coords.size() != corners * patch.expected.primitives) {
        return fmt::format("{} primitives, not {}", patch.coords.size() / corners, patch.expected.primitives);
    }
    const std::size_t found = patch.distinct.size();
    return unless(patch.expected.may_collapse ? found <= patch.expected.vertices : found == patch.expected.vertices,
                  "{} distinct vertices, not {}", found, patch.expected.vertices);
}

Fault check_isolines(const Patch& patch) {
    std::vector<float> lines = positions_where(patch, 1, [](const Coord&) { return true; });
    for (const float v : lines) {
        const auto on_line = [&](const Coord& coord) { return coord[1] == v; };
        if (const Fault fault = check_division(positions_where(patch, 0, on_line), patch.expected.outer[1])) {
            return fmt::format("on the line v = {}, {}", v, *fault);
        }
    }
    lines.push_back(1); // There is never a line here.
    return check_division(lines, patch.expected.outer[0]);
}

Fault check_outer_edges(const Patch& patch) {
    for (std::size_t edge = 0; edge < patch.expected.edge_count; ++edge) {
        if (const Fault fault = check_division(edge_positions(patch, edge), patch.expected.outer[edge])) {
            return fmt::format("on edge {}, {}", edge, *fault);
        }
    }
    return {};
}

/// A quad's inner vertices are a grid. A triangle's lie on rings: ring r has a least coordinate of 2r / 3n, and n - 2r
/// segments a side.
Fault check_inner_vertices(const Patch& patch) {
    const Domain domain = patch.mode.domain;
    const auto inner = [&](const Coord& coord) { return is_inner(coord, domain); };
    if (domain == Domain::quads) {
        for (std::size_t axis = 0; axis < 2 && patch.expected.inner_vertices > 0; ++axis) {
            std::vector<float> positions = positions_where(patch, axis, inner);
            positions.insert(positions.begin(), 0);
            positions.push_back(1);
            if (const Fault fault = check_division(positions, patch.expected.inner[axis])) {
                return fmt::format("along {}, {}", axis == 0 ? 'u' : 'v', *fault);
            }
        }
        return {};
    }
    const auto n = static_cast<float>(patch.expected.inner[0].segments);
    for (Coord coord : patch.distinct) {
        if (inner(coord) && patch.expected.inner[0].is_even()) {
            std::ranges::sort(coord);
            const float least = std::round(coord[0] * 1.5F * n) / (1.5F * n);
            const float along = (coord[1] - least) * n;
            if (std::max(std::abs(coord[0] - least), std::abs(along - std::round(along)) / n) > coordinate_tolerance) {
                return fmt::format("({}) is not on an inner ring", fmt::join(coord, ", "));
            }
        }
    }
    return {};
}

/// Twice the area in (u, v) of the triangle that starts at a vertex, positive if it is wound as the mode asks.
double wound_area(const Patch& patch, std::size_t first) {
    const auto at = [&](std::size_t corner) {
        return Vec2{patch.coords[first + corner][0], patch.coords[first + corner][1]};
    };
    return cross(at(1) - at(0), at(2) - at(0)) * (patch.mode.clockwise == patch.mode.lower_left_origin ? -1 : 1);
}

Fault check_winding(const Patch& patch) {
    double sum = 0;
    for (std::size_t first = 0; first < patch.coords.size(); first += 3) {
        sum += wound_area(patch, first);
    }
    return unless(sum > 0, "the triangles are wound the other way");
}

/// Triangles that all turn the same way, and whose edges pair up except on the border, cover the domain once.
Fault check_cover(const Patch& patch) {
    const Domain domain = patch.mode.domain;
    std::vector<std::pair<Coord, Coord>> forwards;
    std::vector<std::pair<Coord, Coord>> backwards;
    double area = 0;
    for (std::size_t i = 0; i < patch.coords.size(); ++i) {
        const Coord& from = patch.coords[i];
        const Coord& to = patch.coords[i % 3 == 2 ? i - 2 : i + 1];
        const auto holds_both = [&](std::size_t edge) {
            return is_on_edge(from, domain, edge) && is_on_edge(to, domain, edge);
        };
        if (from != to && std::ranges::none_of(std::array<std::size_t, 4>{0, 1, 2, 3}, holds_both)) {
            (from < to ? forwards : backwards).emplace_back(std::min(from, to), std::max(from, to));
        }
        area += i % 3 == 0 ? std::abs(wound_area(patch, i)) : 0;
    }
    std::ranges::sort(forwards);
    std::ranges::sort(backwards);
    // Only a triangle that is flipped adds to the sum of the unsigned areas.
    const double share = area / (domain == Domain::quads ? 2 : 1);
    if (std::abs(share - 1) > 1e-5) {
        return fmt::format("the triangles' areas add up to {:.6g} of the domain", share);
    }
    return unless(forwards == backwards, "the triangles' edges do not pair up, so there is a gap or an overlap");
}

Fault check_isoline_segments(const Patch& patch) {
    const std::vector<float> positions = positions_where(patch, 0, [&](const Coord& coord) { return coord[1] == 0; });
    std::vector<Coord> starts;
    for (std::size_t i = 0; i < patch.coords.size(); i += 2) {
        const auto [from, to] = std::minmax(patch.coords[i], patch.coords[i + 1]);
        const auto next = std::ranges::upper_bound(positions, from[0] + coordinate_tolerance);
        if (from[1] != to[1] || next == positions.end() || std::abs(*next - to[0]) > coordinate_tolerance) {
            return fmt::format("({}) is not joined to its neighbour", fmt::join(from, ", "));
        }
        starts.push_back(from);
    }
    std::ranges::sort(starts);
    return unless(std::ranges::adjacent_find(starts) == starts.end(), "a segment comes twice");
}

} // namespace

bool is_on_edge(const Coord& coord, Domain domain, std::size_t edge) {
    return domain == Domain::triangles ? edge < 3 && coord[edge] == 0 : coord[edge % 2] == (edge < 2 ? 0.0F : 1.0F);
}

bool is_inner(const Coord& coord, Domain domain) {
    return std::ranges::none_of(std::array<std::size_t, 4>{0, 1, 2, 3},
                                [&](std::size_t edge) { return is_on_edge(coord, domain, edge); });
}

std::vector<float> edge_positions(const Patch& patch, std::size_t edge) {
    const Domain domain = patch.mode.domain;
    return positions_where(patch, (edge + 1) % (domain == Domain::triangles ? 3 : 2),
                           [&](const Coord& coord) { return is_on_edge(coord, domain, edge); });
}

float unevenness(const std::vector<float>& positions) {
    float worst = 0;
    for (std::size_t i = 1; i < positions.size(); ++i) {
        worst =
            std::max(worst, std::abs(positions[i] - static_cast<float>(i) / static_cast<float>(positions.size() - 1)));
    }
    return worst;
}

bool check_patch(const Patch& patch, bool shows_primitives, Findings& findings) {
    const auto holds = [&](std::string_view rule, const Fault& fault) { return findings.note(rule, patch, fault); };
    if (!holds("discard", check_discard(patch)) || patch.expected.discarded) {
        return patch.coords.empty() && patch.expected.discarded;
    }
    if (!holds("coordinates", check_coordinates(patch)) || !holds("counts", check_counts(patch, shows_primitives))) {
        return false;
    }
    if (patch.mode.domain == Domain::isolines) {
        return holds("outer edges", check_isolines(patch)) &&
               (!shows_primitives || holds("cover", check_isoline_segments(patch)));
    }
    if (!patch.expected.may_collapse &&
        !(holds("outer edges", check_outer_edges(patch)) && holds("inner vertices", check_inner_vertices(patch)))) {
        return false;
    }
    return !shows_primitives || (holds("winding", check_winding(patch)) && holds("cover", check_cover(patch)));
}

} // namespace curvet::driver
