#pragma once

#include "curvet/validate/driver/findings.hpp"

#include <array>
#include <map>

namespace curvet::driver {

inline constexpr std::array<std::string_view, 8> invariance_rule_names{"same levels, same primitives",
                                                                       "an edge depends only on its level",
                                                                       "edges are symmetric",
                                                                       "winding keeps the triangles",
                                                                       "inner triangles ignore outer levels",
                                                                       "a side's triangles ignore the other sides",
                                                                       "1 - x is exact",
                                                                       "the short segments grow with the level"};

/// The rules that compare patches with each other, bit for bit. It is shown only patches that are right on their own.
class Invariance {
public:
    Invariance(bool shows_primitives, Findings& findings) : shows_primitives_(shows_primitives), findings_(&findings) {}

    /// Compares the patch with those that it has seen.
    void see(const Patch& patch);

    void compare_repeated(const Patch& first, const Patch& again) const;
    void compare_windings(const Patch& one, const Patch& other) const;

private:
    using Triangles = std::vector<std::array<Coord, 3>>;

    void see_edge(const Patch& patch, std::size_t edge);
    void see_triangles(const Patch& patch);

    bool shows_primitives_;
    Findings* findings_;
    std::map<std::pair<Spacing, float>, std::vector<float>> edges_;
    /// By domain, spacing, inner levels, and then an edge and its level, or no edge for the inner triangles.
    std::map<std::tuple<Domain, Spacing, float, float, std::size_t, float>, Triangles> regions_;
};

} // namespace curvet::driver
