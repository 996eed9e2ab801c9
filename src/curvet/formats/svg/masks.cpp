#include "curvet/formats/svg/masks.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/color_matrices.hpp"
#include "curvet/formats/svg/definition.hpp"
#include "curvet/formats/svg/document.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

std::vector<const Element*> chain_of(const Element* element, std::string_view name, const Element* OwnStyle::* next) {
    std::vector<const Element*> chain;
    while (element != nullptr && element->name == name && std::ranges::find(chain, element) == chain.end()) {
        chain.push_back(element);
        spend(*element, 8 * chain.size());
        element = style_of(*element).*next;
    }
    return chain;
}

/// The box that the artwork fills after the map, if it is just one upright rectangle. Otherwise empty.
Box2 filled_box(const Artwork& art, const Affine& map) {
    constexpr std::size_t sides = 4;
    if (art.shapes.size() != 1 || !art.groups.empty() || art.shapes.front().subpaths.size() != 1 ||
        art.shapes.front().subpaths.front().segment_count() > sides + 1) {
        return {};
    }
    const Path2 path = plan(art.shapes.front().subpaths.front()).mapped(map * art.shapes.front().transform);
    const std::vector<Vec2>& points = path.control_points();
    Box2 box;
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 next = points[(i + 1) % points.size()];
        if (next.x != points[i].x && next.y != points[i].y) {
            return {};
        }
        box.include(next);
        area += cross(points[i] - points.front(), next - points.front()) / 2;
    }
    // A polygon can only have the area of its box by filling it.
    const double whole = box.size().x * box.size().y;
    return std::abs(std::abs(area) - whole) <= 1e-12 * whole ? box : Box2{};
}

/// From the content of a clipPath or mask into user space. It has no inverse if it needs a box that has no area.
Affine content_units(const Element& element, std::string_view attribute, const Site& site) {
    if (!Definition{element}.is_relative(attribute, false)) {
        return {};
    }
    return has_area(site.object) ? onto(site.object) : Affine::scale(0);
}

} // namespace

void add_clip_path(const Element* clip_path, const Site& site, const ArtSource& art_of, Layer& layer) {
    for (const Element* element : chain_of(clip_path, "clipPath", &Style::clip_path)) {
        const Affine map = style_of(*element).transform_in({Vec2{0.0}, site.viewport}) *
                           content_units(*element, "clipPathUnits", site);
        if (!has_inverse(map)) {
            layer.reach = {};
        } else if (const DrawnArt* drawn = art_of(*element, site.viewport, site.detail * stretch(map))) {
            layer.clips.push_back({{drawn->art, MaskKind::alpha, site.transform * map}, filled_box(*drawn->art, map)});
            layer.reach = intersection(layer.reach, mapped(drawn->ink, map));
        }
    }
}

void add_mask(const Element* mask, const Site& site, const ArtSource& art_of, Layer& layer) {
    for (const Element* element : chain_of(mask, "mask", &Style::mask)) {
        const Box2 region = Definition{*element}.effect_region("maskUnits", site);
        const Affine map = content_units(*element, "maskContentUnits", site);
        if (region.empty() || !has_inverse(map)) {
            layer.reach = {};
        } else if (const DrawnArt* drawn = art_of(*element, site.viewport, site.detail * stretch(map))) {
            const Style& style = style_of(*element);
            const Box2 ink = mapped(drawn->ink, map);
            layer.masks.push_back(
                {drawn->art, style.linear_masks ? MaskKind::alpha : style.mask_kind, site.transform * map});
            if (!region.contains(ink)) {
                layer.clips.push_back(box_clip(region, site.transform));
            }
            layer.reach = intersection(layer.reach, intersection(region, ink));
        }
    }
}

void convert_to_linear_luminance(DrawnArt& drawn) {
    if (!drawn.art->shapes.empty()) {
        Artwork art = *drawn.art;
        const Filter filter{{{luminance_to_alpha()}, {Composite::in, {1, 0}}}, drawn.ink};
        art.groups.insert(art.groups.begin(), {.count = art.shapes.size(), .filter = share(filter)});
        drawn.art = share(std::move(art));
    }
}

} // namespace curvet::svg
