#include "curvet/text/glyph_shapes.hpp"

#include "curvet/text/silhouette.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace curvet {
namespace {

/// Glyphs this close, in ems, count as touching.
constexpr double touching_gap = 0.004;

Box2 hull_of(const Cubic2& cubic) {
    Box2 box;
    for (const Vec2 point : cubic.points) {
        box.include(point);
    }
    return box;
}

/// True within `gap` of each other, and false beyond about three times that.
bool are_near(const Cubic2& a, const Cubic2& b, double gap) {
    const Box2 around_a = hull_of(a);
    const Box2 around_b = hull_of(b);
    if (!around_a.grown(Vec2{gap}).overlaps(around_b)) {
        return false;
    }
    const double size_a = largest_magnitude(around_a.size());
    const double size_b = largest_magnitude(around_b.size());
    if (!(std::max(size_a, size_b) > gap + a.rounding_noise())) {
        return true;
    }
    const auto [first, second] = (size_a > size_b ? a : b).split(0.5);
    const Cubic2& other = size_a > size_b ? b : a;
    return are_near(first, other, gap) || are_near(second, other, gap);
}

/// A glyph that is filled as the text is.
struct Plain {
    const Glyph* glyph;
    Affine transform;
    double gap;
    Box2 reach; ///< Its bounds and the gap.

    [[nodiscard]] std::vector<Cubic2> segments_in(const Box2& area) const {
        std::vector<Cubic2> segments;
        for (const Path3& contour : glyph->contours) {
            for (std::size_t i = 0; i < contour.segment_count(); ++i) {
                if (const Cubic2 segment = transform(plan(contour.segment(i))); hull_of(segment).overlaps(area)) {
                    segments.push_back(segment);
                }
            }
        }
        return segments;
    }
};

bool touch(const Plain& a, const Plain& b) {
    if (a.reach.contains(b.reach) || b.reach.contains(a.reach)) {
        return true;
    }
    const std::vector<Cubic2> others = b.segments_in(a.reach);
    return std::ranges::any_of(a.segments_in(b.reach), [&](const Cubic2& segment) {
        return std::ranges::any_of(
            others, [&](const Cubic2& other) { return are_near(segment, other, std::max(a.gap, b.gap)); });
    });
}

/// The sets of glyphs that touch one another, each in the order of the text.
std::vector<std::vector<Plain>> clumps_of(const std::vector<Plain>& glyphs) {
    std::vector<std::size_t> leaders(glyphs.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    std::vector<std::size_t> from_left = leaders;
    std::ranges::sort(from_left, {}, [&](std::size_t i) { return glyphs[i].reach.min.x; });
    const auto leader_of = [&](std::size_t i) {
        while (leaders[i] != i) {
            i = leaders[i] = leaders[leaders[i]];
        }
        return i;
    };
    for (auto a = from_left.begin(); a != from_left.end(); ++a) {
        const Plain& glyph = glyphs[*a];
        for (auto b = a + 1; b != from_left.end() && glyphs[*b].reach.min.x <= glyph.reach.max.x; ++b) {
            if (glyph.reach.overlaps(glyphs[*b].reach) && leader_of(*a) != leader_of(*b) && touch(glyph, glyphs[*b])) {
                const auto [first, second] = std::minmax({leader_of(*a), leader_of(*b)});
                leaders[second] = first;
            }
        }
    }
    std::vector<std::vector<Plain>> clumps(glyphs.size());
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        clumps[leader_of(i)].push_back(glyphs[i]);
    }
    std::erase_if(clumps, [](const std::vector<Plain>& clump) { return clump.empty(); });
    return clumps;
}

void add_moved(std::vector<Path3>& paths, const std::vector<Path3>& contours, const Affine& transform) {
    for (const Path3& contour : contours) {
        paths.push_back(contour.mapped([&](Vec3 point) { return to_3d(transform(Vec2{point})); }));
    }
}

/// Merges clumps in the ems of their first glyph, so that a word which recurs shares its paths too.
class Merger {
public:
    const std::vector<Path3>& merged(const std::vector<Plain>& clump) {
        if (clump.size() == 1) {
            return clump.front().glyph->contours;
        }
        const Affine back = clump.front().transform.inverse();
        Key key;
        for (const Plain& member : clump) {
            // Rounding hides the noise that a word's place leaves in the steps between its glyphs.
            constexpr double steps = 1 << 24;
            std::array<double, 6> relative = (back * member.transform).coefficients();
            for (double& value : relative) {
                value = std::round(value * steps) / steps;
            }
            key.emplace_back(member.glyph, relative);
        }
        const auto [entry, is_new] = known_.try_emplace(key);
        if (is_new) {
            for (const auto& [glyph, relative] : key) {
                add_moved(entry->second, glyph->contours, Affine::matrix(relative));
            }
        }
        return entry->second;
    }

private:
    using Key = std::vector<std::pair<const Glyph*, std::array<double, 6>>>;
    std::map<Key, std::vector<Path3>> known_;
};

Shape in_ems(const std::vector<Path3>& contours, const Affine& transform, const Shape& look, const Fill& fill) {
    return {.subpaths = contours, .stroke = {.width = 0.0}, .transform = look.transform * transform, .fill = fill};
}

void add_colored(Artwork& art, const PlacedGlyph& placed, const Shape& look, Fill text_fill) {
    const std::vector<GlyphLayer>& layers = placed.glyph().layers;
    if (text_fill.color.a < 1) {
        art.groups.push_back({.first = art.shapes.size(), .count = layers.size(), .opacity = text_fill.color.a});
        text_fill.color.a = 1;
    }
    if (text_fill.paint) {
        text_fill.paint =
            share(Paint{text_fill.paint->source, placed.transform.inverse() * text_fill.paint->transform});
    }
    for (const GlyphLayer& layer : layers) {
        art.shapes.push_back(in_ems(layer.contours, placed.transform, look, layer.fill.value_or(text_fill)));
    }
}

Shape along_silhouettes(const std::vector<std::vector<Plain>>& clumps, Merger& merger, Shape look) {
    std::map<const std::vector<Path3>*, std::vector<Path3>> known;
    for (const std::vector<Plain>& clump : clumps) {
        const auto [entry, is_new] = known.try_emplace(&merger.merged(clump));
        if (is_new) {
            entry->second = text::silhouette(*entry->first);
        }
        add_moved(look.subpaths, entry->second, clump.front().transform);
    }
    return look;
}

Artwork draw_plain(const std::vector<Plain>& glyphs, Shape look, bool is_stroked) {
    const std::optional<Fill> fill = std::exchange(look.fill, std::nullopt);
    const std::vector<std::vector<Plain>> clumps = clumps_of(glyphs);
    Merger merger;
    Artwork art;
    if (fill && fill->paint) {
        Shape& together = art.shapes.emplace_back(in_ems({}, {}, look, *fill));
        for (const Plain& each : glyphs) {
            add_moved(together.subpaths, each.glyph->contours, each.transform);
        }
    } else if (fill) {
        for (const std::vector<Plain>& clump : clumps) {
            art.shapes.push_back(in_ems(merger.merged(clump), clump.front().transform, look, *fill));
        }
    }
    if (is_stroked) {
        art.shapes.push_back(along_silhouettes(clumps, merger, look));
    }
    return art;
}

} // namespace

std::vector<Path3> contours_of(std::span<const PlacedGlyph> glyphs) {
    std::vector<Path3> contours;
    for (const PlacedGlyph& placed : glyphs) {
        if (std::isnormal(placed.transform.determinant())) {
            add_moved(contours, placed.glyph().contours, placed.transform);
        }
    }
    return contours;
}

Artwork draw_glyphs(std::span<const PlacedGlyph> glyphs, Shape look) {
    look.subpaths.clear();
    if (look.fill) {
        look.fill->rule = FillRule::nonzero;
    }
    const bool is_stroked = look.stroke.hairline || look.stroke.max_width() > 0;
    Artwork colored;
    std::vector<Plain> plain;
    for (const PlacedGlyph& placed : glyphs) {
        const Glyph& glyph = placed.glyph();
        if (!std::isnormal(placed.transform.determinant())) {
            continue;
        }
        if (!glyph.layers.empty() && (look.fill || (is_stroked && glyph.contours.empty()))) {
            add_colored(colored, placed, look, look.fill.value_or(Fill{}));
        } else if (!glyph.contours.empty()) {
            const double gap = touching_gap * largest_magnitude(placed.transform.disc_extent());
            plain.push_back({&glyph, placed.transform, gap, placed.transform(glyph.bounds).grown(Vec2{gap})});
        }
    }
    Artwork art = plain.empty() ? Artwork{} : draw_plain(plain, std::move(look), is_stroked);
    append(art, std::move(colored));
    return art;
}

} // namespace curvet
