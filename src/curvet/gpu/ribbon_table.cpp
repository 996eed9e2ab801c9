#include "curvet/gpu/ribbon_table.hpp"

#include "curvet/scene/ribbon_strips.hpp"

#include <glm/packing.hpp>

#include <algorithm>

namespace curvet::gpu {
namespace {

using Table = std::vector<glm::u32vec4>;

glm::u32vec4 texel(glm::dvec4 values) { return glm::floatBitsToUint(glm::vec4{values}); }
glm::u32vec4 texel(const RibbonValue& value) { return texel(glm::dvec4{value[0], value[1], value[2], value[3]}); }

/// What the control shader needs to know of a ribbon's shape.
struct Roughness {
    double bend = 0;  ///< The largest second derivative along it.
    double twist = 0; ///< The largest mixed derivative.
    double bulge = 0; ///< How far it strays from the line between the spine's ends.
};

Roughness roughness_of(const Ribbon& ribbon) {
    constexpr std::size_t steps = 6;
    Roughness roughness;
    for (const RibbonValue* edge : {&ribbon.edge, &ribbon.lanes.back().edge}) {
        std::array<Vec3, steps + 1> points{};
        for (std::size_t i = 0; i <= steps; ++i) {
            const double u = static_cast<double>(i) / steps;
            points.at(i) = ribbon.spine(u) + ribbon.across(u) * value_at(*edge, u);
            const Vec3 on_chord = glm::mix(ribbon.spine.points[0], ribbon.spine.points[3], u);
            roughness.bulge = std::max(roughness.bulge, glm::distance(points.at(i), on_chord));
            if (i >= 2) {
                const Vec3 difference = points.at(i) - 2.0 * points.at(i - 1) + points.at(i - 2);
                roughness.bend = std::max(roughness.bend, glm::length(difference) * steps * steps);
            }
        }
    }
    const double width = std::ranges::max(ribbon.lanes.back().edge) - std::ranges::min(ribbon.edge);
    roughness.twist = 3 * ribbon.across.hodograph().longest_leg() * width;
    return roughness;
}

/// A lane has the edge that it starts at, and is left out if it looks like the one before.
void append_lanes(const Ribbon& ribbon, Table& table) {
    for (std::size_t i = 0; i < ribbon.lanes.size(); ++i) {
        const auto& [start, end] = ribbon.lanes[i].colors;
        if (i == 0 || ribbon.lanes[i].colors != ribbon.lanes[i - 1].colors) {
            table.push_back(texel(i == 0 ? ribbon.edge : ribbon.lanes[i - 1].edge));
            table.emplace_back(glm::packUnorm4x8(start.straight()), glm::packUnorm4x8(end.straight()), 0, 0);
        }
    }
}

void append_marks(const Ribbon& ribbon, Table& table) {
    for (const RibbonMark& mark : ribbon.marks) {
        const double dash = mark.gap > 0 ? mark.dash : 1;
        const double period = dash + mark.gap;
        table.push_back(texel(mark.centre));
        table.push_back(
            texel(glm::dvec4{mark.width / 2, dash, period, glm::mod(ribbon.station[0] - mark.dash_start, period)}));
        table.emplace_back(glm::packUnorm4x8(mark.color.straight()), 0, 0, 0);
    }
}

Box3 bounds_of(const Ribbon& ribbon) {
    Box3 box;
    for (const double t : {std::ranges::min(ribbon.edge), std::ranges::max(ribbon.lanes.back().edge)}) {
        for (std::size_t i = 0; i < 4; ++i) {
            box.include(ribbon.spine.points.at(i) + ribbon.across.points.at(i) * t);
        }
    }
    return box;
}

} // namespace

Table ribbon_table(std::span<const Ribbon> ribbons) {
    Table table(ribbons.size() * ribbon_texels);
    for (std::size_t index = 0; index < ribbons.size(); ++index) {
        const Ribbon& ribbon = ribbons[index];
        const auto set = [&](int place, glm::u32vec4 value) {
            table[index * ribbon_texels + static_cast<std::size_t>(place)] = value;
        };
        const auto& [start, first_handle, last_handle, end] = ribbon.spine.points;
        const Roughness roughness = roughness_of(ribbon);
        set(ribbon_ends, texel(glm::dvec4{coarse_part(start), roughness.bend}));
        set(ribbon_ends + 1, texel(glm::dvec4{start - coarse_part(start), roughness.twist}));
        set(ribbon_ends + 2, texel(glm::dvec4{coarse_part(end), roughness.bulge}));
        set(ribbon_ends + 3, texel(glm::dvec4{end - coarse_part(end), 0}));
        set(ribbon_legs, texel(glm::dvec4{first_handle - start, 0}));
        set(ribbon_legs + 1, texel(glm::dvec4{end - last_handle, 0}));
        for (std::size_t i = 0; i < 4; ++i) {
            set(ribbon_across + static_cast<int>(i),
                texel(glm::dvec4{ribbon.across.points.at(i), ribbon.station.at(i) - ribbon.station[0]}));
        }
        set(ribbon_edges, texel(ribbon.edge));
        set(ribbon_edges + 1, texel(ribbon.lanes.back().edge));

        const std::size_t first_lane = table.size();
        append_lanes(ribbon, table);
        const std::size_t first_mark = table.size();
        append_marks(ribbon, table);
        set(ribbon_bands, {first_lane, first_mark, table.size(), 0});
    }
    return table;
}

RibbonIndex::RibbonIndex(std::span<const Ribbon> ribbons)
    : clusters_((ribbons.size() + cluster_size - 1) / cluster_size) {
    boxes_.reserve(ribbons.size());
    for (const Ribbon& ribbon : ribbons) {
        const Box3 box = bounds_of(ribbon);
        clusters_[boxes_.size() / cluster_size].include(box);
        bounds_.include(box);
        boxes_.push_back(box);
    }
}

std::vector<IndexRange> RibbonIndex::visible(const Projection& projection, std::uint32_t longest) const {
    const glm::dmat4 rows = glm::transpose(projection.to_clip);
    const std::array planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
                            rows[3] - rows[2]};
    const auto shows = [&](const Box3& box) {
        const glm::dvec4 centre{box.centre() - projection.origin, 1};
        return std::ranges::all_of(planes, [&](glm::dvec4 plane) {
            return glm::dot(plane, centre) + glm::dot(glm::abs(Vec3{plane}), box.size()) / 2 >= 0;
        });
    };
    std::vector<IndexRange> ranges;
    for (std::uint32_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        const std::size_t end = shows(clusters_[cluster])
                                    ? std::min<std::size_t>(boxes_.size(), (cluster + std::size_t{1}) * cluster_size)
                                    : 0;
        for (std::uint32_t index = cluster * cluster_size; index < end; ++index) {
            if (!shows(boxes_[index])) {
                continue;
            }
            if (ranges.empty() || ranges.back().first + ranges.back().count != index ||
                ranges.back().count == longest) {
                ranges.push_back({index});
            }
            ++ranges.back().count;
        }
    }
    return ranges;
}

} // namespace curvet::gpu
