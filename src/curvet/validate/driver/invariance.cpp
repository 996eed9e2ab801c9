#include "curvet/validate/driver/invariance.hpp"

#include "curvet/validate/driver/patch_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::driver {
namespace {

enum Rule : std::uint8_t {
    repeats,
    edge_by_level,
    symmetry,
    winding,
    inner_triangles,
    side_triangles,
    exactness,
    growth
};

std::string_view name(Rule rule) { return invariance_rule_names.at(rule); }

/// As a set: neither their order nor their first vertices count.
template <class Keep> std::vector<std::array<Coord, 3>> triangles_where(const Patch& patch, const Keep& keep) {
    std::vector<std::array<Coord, 3>> triangles;
    for (std::size_t first = 0; first + 2 < patch.coords.size(); first += 3) {
        std::array triangle{patch.coords[first], patch.coords[first + 1], patch.coords[first + 2]};
        if (keep(triangle)) {
            std::ranges::sort(triangle);
            triangles.push_back(triangle);
        }
    }
    std::ranges::sort(triangles);
    return triangles;
}

float shortest_segment(const std::vector<float>& positions) {
    float shortest = 1;
    for (std::size_t i = 1; i < positions.size(); ++i) {
        shortest = std::min(shortest, positions[i] - positions[i - 1]);
    }
    return shortest;
}

} // namespace

void Invariance::see(const Patch& patch) {
    const auto is_exact = [](float x) { return static_cast<double>(1 - x) == 1 - static_cast<double>(x); };
    const bool exact =
        std::ranges::all_of(patch.distinct, [&](const Coord& coord) { return std::ranges::all_of(coord, is_exact); });
    if (patch.expected.discarded ||
        !findings_->note(name(exactness), patch, unless(exact, "1 - x rounds for a coordinate")) ||
        patch.mode.domain == Domain::isolines || patch.expected.may_collapse) {
        return;
    }
    for (std::size_t edge = 0; edge < patch.expected.edge_count; ++edge) {
        see_edge(patch, edge);
    }
    if (shows_primitives_ && patch.expected.inner_vertices > 0) {
        see_triangles(patch);
    }
}

void Invariance::see_edge(const Patch& patch, std::size_t edge) {
    const std::vector<float> positions = edge_positions(patch, edge);
    const bool symmetric =
        std::equal(positions.begin(), positions.end(), positions.rbegin(), [](float a, float b) { return a == 1 - b; });
    if (!findings_->note(name(symmetry), patch, unless(symmetric, "an edge has a vertex at x and none at 1 - x"))) {
        return;
    }
    const auto [entry, is_new] = edges_.try_emplace({patch.mode.spacing, patch.expected.outer[edge].level}, positions);
    if (!is_new) {
        findings_->note(name(edge_by_level), patch,
                        unless(entry->second == positions, "an edge differs from another at the same level"));
        return;
    }
    const auto grows_from = [&](const auto& lower, const auto& higher) {
        if (lower.first.first == higher.first.first && lower.second.size() == higher.second.size()) {
            const bool grows =
                shortest_segment(lower.second) <= shortest_segment(higher.second) + 2 * coordinate_tolerance;
            findings_->note(
                name(growth), patch,
                grows ? Fault{}
                      : fmt::format("they are longer at {} than at {}", lower.first.second, higher.first.second));
        }
    };
    if (entry != edges_.begin()) {
        grows_from(*std::prev(entry), *entry);
    }
    if (std::next(entry) != edges_.end()) {
        grows_from(*entry, *std::next(entry));
    }
}

void Invariance::see_triangles(const Patch& patch) {
    const Domain domain = patch.mode.domain;
    const Shape& shape = patch.expected;
    const auto inner = [&](const Coord& coord) { return is_inner(coord, domain); };
    const auto compare = [&](Rule rule, std::size_t edge, float level, const auto& belongs) {
        const Triangles triangles = triangles_where(patch, belongs);
        const auto [entry, is_new] = regions_.try_emplace(
            {domain, patch.mode.spacing, shape.inner[0].level, shape.inner[1].level, edge, level}, triangles);
        if (!is_new) {
            findings_->note(
                name(rule), patch,
                unless(entry->second == triangles, "they differ from those of a patch with the same inner levels"));
        }
    };
    compare(inner_triangles, shape.edge_count, 0,
            [&](const auto& triangle) { return std::ranges::all_of(triangle, inner); });
    for (std::size_t edge = 0; edge < shape.edge_count; ++edge) {
        // A triangle that touches the border only at a corner could belong to either side, so it is left out.
        const auto on_edge = [&](const Coord& coord) { return is_on_edge(coord, domain, edge); };
        const auto is_between_corners = [&](const Coord& coord) {
            return on_edge(coord) && !is_on_edge(coord, domain, (edge + 1) % shape.edge_count) &&
                   !is_on_edge(coord, domain, (edge + shape.edge_count - 1) % shape.edge_count);
        };
        compare(side_triangles, edge, shape.outer[edge].level, [&](const auto& triangle) {
            return std::ranges::count_if(triangle, on_edge) == 2 || std::ranges::any_of(triangle, is_between_corners);
        });
    }
}

void Invariance::compare_repeated(const Patch& first, const Patch& again) const {
    const bool same = shows_primitives_ ? first.coords == again.coords : first.distinct == again.distinct;
    findings_->note(name(repeats), first, unless(same, "a second run gave other primitives, or another order"));
}

void Invariance::compare_windings(const Patch& one, const Patch& other) const {
    const auto all = [](const auto&) { return true; };
    if (shows_primitives_) {
        findings_->note(
            name(winding), other,
            unless(triangles_where(one, all) == triangles_where(other, all), "the other winding gave other triangles"));
    }
}

} // namespace curvet::driver
