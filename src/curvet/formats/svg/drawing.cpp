#include "curvet/formats/svg/drawing.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/text/glyph_shapes.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

/// Ink that ends on a clip's edge may pass it by rounding.
bool cuts(const Clip& clip, const Box2& ink) {
    return clip.kept.empty() || !clip.kept.grown(1e-9 * glm::min(ink.size(), clip.kept.size())).contains(ink);
}

} // namespace

void Extent::include(const Extent& other) {
    object.include(other.object);
    ink.include(other.ink);
    blends = blends || other.blends;
}

Extent Extent::mapped(const Affine& map) const { return {svg::mapped(object, map), svg::mapped(ink, map), blends}; }

Clip box_clip(const Box2& box, const Affine& transform) {
    static const Shared<Artwork> unit_square = clip(rectangle({Vec2{0.0}, Vec2{1.0}})).art;
    return {{.art = unit_square, .transform = transform * onto(box)}, box};
}

void Drawing::add(Artwork art, bool apart) {
    if (apart) {
        apart_ = {art_.shapes.size(), art_.shapes.size() + art.shapes.size()};
    }
    append(art_, std::move(art));
}

Extent Drawing::close(Mark mark, Layer layer, Extent content) {
    run_ = std::move(mark.run);
    if (layer.filter) {
        content.ink = layer.filter->region;
        if (art_.shapes.size() == mark.shapes) {
            add({.stroke = {.width = 0.0}});
        }
    }
    Extent result{content.object, intersection(content.ink, layer.reach), layer.blend != Blend::normal};
    if (art_.shapes.size() == mark.shapes || result.ink.empty()) {
        art_.shapes.resize(mark.shapes);
        art_.groups.resize(mark.groups);
        apart_ = {};
        return {content.object};
    }
    if (!layer.filter && fade_shapes(mark, layer.opacity)) {
        layer.opacity = 1;
    }
    const bool only_clips = layer.opacity == 1 && layer.blend == Blend::normal && layer.masks.empty() && !layer.filter;
    const bool is_cut = std::ranges::any_of(layer.clips, [&](const Clip& clip) { return cuts(clip, content.ink); });
    std::vector<Mask> clips;
    Group group{mark.shapes, art_.shapes.size() - mark.shapes, layer.opacity,
                layer.blend, std::move(layer.masks),           layer.filter};
    for (const Clip& clip : layer.clips) {
        clips.push_back(clip.mask);
        if (cuts(clip, content.ink)) {
            group.masks.push_back(clip.mask);
        }
    }
    const bool can_share = only_clips && !content.blends;
    if (can_share && join_run(mark, is_cut ? group.masks : clips, is_cut)) {
        return result;
    }
    if (only_clips && !is_cut && !(content.blends && layer.isolates)) {
        return content;
    }
    if (!fold_into_inner_group(mark, group)) {
        if (can_share) {
            run_ = {group.masks, mark.groups, art_.shapes.size()};
        }
        art_.groups.insert(art_.groups.begin() + static_cast<std::ptrdiff_t>(mark.groups), std::move(group));
    }
    return result;
}

/// A fill or a stroke covers each pixel once, so fading its colour is the same as fading its layer.
bool Drawing::fade_shapes(const Mark& mark, float opacity) {
    const std::span<Shape> shapes = std::span{art_.shapes}.subspan(mark.shapes);
    const bool is_alone = shapes.size() == 1 && !(shapes.front().fill && shapes.front().stroke.max_width() > 0);
    if (art_.groups.size() != mark.groups || !(is_alone || apart_ == std::pair{mark.shapes, art_.shapes.size()})) {
        return false;
    }
    for (Shape& shape : shapes) {
        if (shape.fill) {
            shape.fill->color.a *= opacity;
        } else {
            Color color = shape.color.values().front();
            color.a *= opacity;
            shape.color = color;
        }
    }
    return true;
}

bool Drawing::join_run(const Mark& mark, const std::vector<Mask>& clips, bool cuts) {
    if (clips.empty() || run_.end != mark.shapes || run_.masks != clips) {
        return false;
    }
    run_.end = art_.shapes.size();
    if (cuts) {
        Group& group = art_.groups[run_.group];
        group.count = run_.end - group.first;
    }
    return true;
}

/// Masks and opacity only multiply, and a group that is alone on its layer has nothing to blend with.
bool Drawing::fold_into_inner_group(const Mark& mark, const Group& outer) {
    if (outer.filter || art_.groups.size() == mark.groups || art_.groups[mark.groups].count != outer.count) {
        return false;
    }
    Group& inner = art_.groups[mark.groups];
    inner.opacity *= outer.opacity;
    inner.blend = outer.blend;
    inner.masks.insert(inner.masks.end(), outer.masks.begin(), outer.masks.end());
    return true;
}

} // namespace curvet::svg
