#include "curvet/gpu/compositor.hpp"

#include "curvet/gpu/filters.hpp"
#include "curvet/scene/ink.hpp"
#include "curvet/scene/pattern_raster.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <utility>

namespace curvet::gpu {
namespace {

bool has_blend_mode(const Part& part) { return part.group != nullptr && part.group->blend != Blend::normal; }

Rect bounds_of(const Part& part, const Placed& placed);

Rect bounds_of(std::span<const Part> parts, const Placed& placed) {
    Rect bounds;
    for (const Part& part : parts) {
        bounds = bounds | bounds_of(part, placed);
    }
    return bounds;
}

Rect bounds_of(const Content& content, const Placed& placed) { return bounds_of(parts_of(content), placed); }

/// A filter may bring into view what was cropped from the prepared shapes.
Box2 source_ink(const Content& content, const Placed& placed) {
    return placed.resident->validity().traits.cropped ? InkBounds{placed.to_pixels, 1}.of(content)
                                                      : bounds_of(content, placed).box();
}

/// Masks are left out of it.
Rect bounds_of(const Part& part, const Placed& placed) {
    if (part.group != nullptr && part.group->filter) {
        const InkBounds ink{placed.to_pixels, 1};
        return Rect::around(ink.of(*part.group->filter, source_ink(part.content, placed)).back());
    }
    if (part.group != nullptr) {
        return bounds_of(part.content, placed);
    }
    Rect bounds;
    for (std::size_t i = 0; i < part.content.shapes.size(); ++i) {
        const std::size_t shape = part.content.first + i;
        bounds = bounds | placed.pixels_of(placed.fill(shape).bounds) | placed.pixels_of(placed.stroke(shape).bounds);
    }
    return bounds;
}

std::vector<Batch> batches_of(std::span<const Part> parts, const Placed& placed, const Rect& area) {
    Batcher batcher{area};
    for (const Part& part : std::views::reverse(parts)) {
        if (part.group != nullptr) {
            batcher.add({.bounds = bounds_of(part, placed) & area, .group = &part});
            continue;
        }
        for (std::size_t i = part.content.shapes.size(); i-- > 0;) {
            const std::size_t shape = part.content.first + i;
            const PreparedStroke& stroke = placed.stroke(shape);
            const Rect stroke_bounds = placed.pixels_of(stroke.bounds) & area;
            if (stroke.is_painted) {
                batcher.add({.bounds = stroke_bounds, .shape = shape, .is_stroke = true});
            } else if (stroke.patches.count > 0) {
                batcher.add(placed.block(shape).patches.page, stroke.patches, stroke_bounds);
            }
            if (const PreparedFill& fill = placed.fill(shape); fill.chunks.count > 0) {
                batcher.add({.bounds = placed.pixels_of(fill.bounds) & area, .shape = shape});
            }
        }
    }
    return batcher.take();
}

FillItem item_of(const Fill& fill, std::size_t shape, const Placed& placed, const Rect& clip) {
    const PreparedFill& prepared = placed.fill(shape);
    const Resident::Block& block = placed.block(shape);
    Placement placement = placed.placement;
    placement.shift = placement(Vec2{prepared.shift});
    const int flags = (fill.rule == FillRule::evenodd ? fill_flag_even_odd : 0) | (fill.crisp ? fill_flag_crisp : 0);
    return {.clip = clip,
            .outline = {std::span{block.chunks}.subspan(prepared.chunks.first, prepared.chunks.count), block.segments,
                        placement, static_cast<std::uint32_t>(flags)},
            .color = fill.color};
}

/// Whether a shape's fill could be drawn with a stamp.
bool suits_stamp(const Fill& fill, const PreparedFill& prepared) {
    return prepared.is_shared && !fill.paint && !fill.crisp;
}

/// Going from stamps to other fills takes a draw call, so they pay only in runs.
Stamps count_stamps(std::span<const Batch> batches, const Content& content, const Placed& placed) {
    constexpr std::size_t shortest_mean_run = 8;
    Stamps stamps;
    std::size_t count = 0;
    std::size_t runs = 0;
    for (const Batch& batch : batches) {
        bool in_run = false;
        for (const Filling& filling : batch.fillings) {
            const bool is_fill = filling.group == nullptr && !filling.is_stroke;
            const std::optional<Fill>& fill = content.shapes[is_fill ? filling.shape - content.first : 0].fill;
            const bool was_in_run = std::exchange(in_run, false);
            if (is_fill && fill && suits_stamp(*fill, placed.fill(filling.shape))) {
                stamps.count(item_of(*fill, filling.shape, placed, {}).outline);
                ++count;
                runs += was_in_run ? 0 : 1;
                in_run = true;
            }
        }
    }
    return count >= runs * shortest_mean_run ? std::move(stamps) : Stamps{};
}

/// The fill of a mask that is nothing more than that, so that it needs no layer.
const Fill* plain_clip(const Mask& mask, const Placed& placed) {
    if (mask.kind != MaskKind::alpha || mask.art->shapes.size() != 1 || !mask.art->groups.empty()) {
        return nullptr;
    }
    const std::optional<Fill>& fill = mask.art->shapes.front().fill;
    return fill && !fill->paint && placed.stroke(0).patches.count == 0 && placed.fill(0).chunks.count > 0 ? &*fill
                                                                                                          : nullptr;
}

} // namespace

/// Gathers fills for one render pass, and holds the layers that they paint with until then.
class Compositor::FillQueue {
public:
    FillQueue(FillPass& pass, const Layer& target) : pass_(&pass), target_(&target) {}

    void add(const FillItem& item) { items_.push_back(item); }

    void add(FillItem item, DevicePaint paint) {
        if (paint.texture) {
            held_pixels_ += std::int64_t{paint.texture->size().x} * paint.texture->size().y;
        }
        item.paint = &paints_.emplace_back(std::move(paint));
        items_.push_back(item);
        if (held_pixels_ > most_held_pixels) {
            draw();
        }
    }

    void add(const Layer& layer, float opacity = 1) {
        if (layer.surface) {
            add({.clip = layer.area, .color = {.a = opacity}}, device_paint(layer));
        }
    }

    void draw() {
        pass_->draw(*target_, items_);
        items_.clear();
        paints_.clear();
        held_pixels_ = 0;
    }

private:
    /// It also keeps the number of surfaces, each with an allocation of its own, far under what devices allow.
    static constexpr std::int64_t most_held_pixels = 1 << 18;

    FillPass* pass_;
    const Layer* target_;
    std::vector<FillItem> items_;
    std::deque<DevicePaint> paints_;
    std::int64_t held_pixels_ = 0;
};

Layer Compositor::render(const Content& content, const Placed& placed, const Rect& area) {
    Layer layer = engine_->targets.blank(area & bounds_of(content, placed));
    if (layer.surface) {
        draw(layer, content, placed);
    }
    return layer;
}

Layer Compositor::render(const Shared<Artwork>& art, const Affine& to_pixels, const Rect& area) {
    return render(Content::of(*art), residents_.place(art, to_pixels, area), area);
}

/// A blend needs its backdrop, so from the first one on, runs of parts are laid over each other from the back.
void Compositor::draw(const Layer& layer, const Content& content, const Placed& placed) {
    const std::vector<Part> parts = parts_of(content);
    auto blended = std::ranges::find_if(parts, has_blend_mode);
    draw_behind(layer, {parts.begin(), blended}, content, placed);
    while (blended != parts.end()) {
        blend_in(layer, *blended, placed);
        const std::span<const Part> run{blended + 1, std::find_if(blended + 1, parts.end(), has_blend_mode)};
        if (const Layer front = engine_->targets.blank(bounds_of(run, placed) & layer.area); front.surface) {
            draw_behind(front, run, content, placed);
            engine_->layers.apply({.inputs = {front}}, ColorTarget::of(layer), front.area, Output::over);
        }
        blended += 1 + std::ssize(run);
    }
}

void Compositor::blend_in(const Layer& backdrop, const Part& part, const Placed& placed) {
    const Layer source = engine_->targets.blank(bounds_of(part, placed) & backdrop.area);
    if (!source.surface) {
        return;
    }
    FillQueue queue{engine_->fills, source};
    queue_group(queue, part, placed, source.area);
    queue.draw();
    const Operation blend{
        .kind = op_blend, .mode = static_cast<std::uint32_t>(part.group->blend), .inputs = {source, backdrop}};
    const Layer result = engine_->layers.result(blend, SurfaceKind::color, source.area);
    engine_->layers.apply({.inputs = {result}}, ColorTarget::of(backdrop), source.area, Output::replace);
}

void Compositor::draw_behind(const Layer& layer, std::span<const Part> parts, const Content& content,
                             const Placed& placed) {
    Canvas canvas{layer};
    FillQueue queue{engine_->fills, layer};
    std::vector<Batch> batches = batches_of(parts, placed, layer.area);
    Stamps stamps = count_stamps(batches, content, placed);
    stamps.make(engine_->targets, engine_->fills, engine_->layers);
    for (Batch& batch : batches) {
        if (!batch.strokes.empty()) {
            engine_->strokes.draw(canvas, std::move(batch.strokes), placed.placement, batch.stroke_bounds,
                                  placed.resident->validity().traits.general_pens);
        }
        for (const Filling& filling : batch.fillings) {
            if (filling.group != nullptr) {
                queue_group(queue, *filling.group, placed, filling.bounds);
            } else if (const Shape& shape = content.shapes[filling.shape - content.first]; filling.is_stroke) {
                queue_painted_stroke(queue, shape, placed, filling);
            } else {
                queue_fill(queue, shape, placed, filling, stamps);
            }
        }
        queue_separate_groups(queue, batch.separate_groups, content, placed);
        queue.draw();
    }
}

/// They are drawn on one layer, unless clearing the space between them would cost more than their own render passes.
void Compositor::queue_separate_groups(FillQueue& queue, std::span<const Filling> groups, const Content& content,
                                       const Placed& placed) {
    constexpr double pixels_for_a_layer = 50'000;
    Rect bounds;
    std::vector<Part> parts;
    for (const Filling& filling : std::views::reverse(groups)) {
        bounds = bounds | filling.bounds;
        parts.push_back({.content = filling.group->content});
    }
    if (static_cast<double>(groups.size()) * pixels_for_a_layer <=
        static_cast<double>(bounds.size().x) * bounds.size().y) {
        for (const Filling& filling : groups) {
            queue_group(queue, *filling.group, placed, filling.bounds);
        }
        return;
    }
    const Layer shared = engine_->targets.blank(bounds);
    draw_behind(shared, parts, content, placed);
    const DevicePaint paint = device_paint(shared);
    for (const Filling& filling : groups) {
        queue.add({.clip = filling.bounds, .color = {.a = filling.group->group->opacity}, .paint = &paint});
    }
    queue.draw();
}

void Compositor::queue_fill(FillQueue& queue, const Shape& shape, const Placed& placed, const Filling& filling,
                            const Stamps& stamps) {
    if (!shape.fill || shape.fill->color.a == 0) {
        return;
    }
    FillItem item = item_of(*shape.fill, filling.shape, placed, filling.bounds);
    if (suits_stamp(*shape.fill, placed.fill(filling.shape))) {
        stamps.apply(item);
    }
    if (!shape.fill->paint) {
        queue.add(item);
    } else if (auto paint = prepare(*shape.fill->paint, placed.to_pixels * shape.transform, filling.bounds)) {
        queue.add(item, std::move(*paint));
    }
}

void Compositor::queue_painted_stroke(FillQueue& queue, const Shape& shape, const Placed& placed,
                                      const Filling& filling) {
    const Rect& area = filling.bounds;
    const std::optional<DevicePaint> paint = prepare(*shape.stroke_paint, placed.to_pixels * shape.transform, area);
    if (!paint) {
        return;
    }
    const Layer colors = engine_->targets.blank(area);
    engine_->fills.draw(colors, std::array{FillItem{.clip = area, .paint = &*paint}});
    Canvas stroke{engine_->targets.blank(area)};
    engine_->strokes.draw(stroke, {{placed.block(filling.shape).patches.page, {placed.stroke(filling.shape).patches}}},
                          placed.placement, area, placed.resident->validity().traits.general_pens);
    queue.add(masked(colors, stroke.color, MaskKind::alpha));
}

void Compositor::queue_group(FillQueue& queue, const Part& part, const Placed& placed, const Rect& area) {
    const Group& group = *part.group;
    Rect shown = group.opacity > 0 ? area : Rect{};
    std::vector<Placed> masks;
    for (const Mask& mask : group.masks) {
        if (shown.empty()) {
            return;
        }
        masks.push_back(residents_.place(mask.art, placed.to_pixels * mask.transform, shown));
        shown = shown & bounds_of(Content::of(*mask.art), masks.back());
    }
    Layer layer = shown.empty() ? Layer{} : render_group(part, placed, shown);
    for (std::size_t i = 0; i < masks.size() && layer.surface; ++i) {
        const Mask& mask = group.masks[i];
        if (const Fill* clip = plain_clip(mask, masks[i]); clip != nullptr && i + 1 == masks.size()) {
            FillItem item = item_of(*clip, 0, masks[i], layer.area);
            item.color.a *= group.opacity;
            queue.add(item, device_paint(layer));
            return;
        }
        layer = masked(layer, render(Content::of(*mask.art), masks[i], layer.area), mask.kind);
    }
    queue.add(layer, group.opacity);
}

Layer Compositor::render_group(const Part& part, const Placed& placed, const Rect& area) {
    if (!part.group->filter) {
        return render(part.content, placed, area);
    }
    const auto draw_source = [&](const Affine& to_pixels, const Rect& needed) {
        return render(part.content, residents_.place_again(placed, part.content, to_pixels, needed), needed);
    };
    return filtered(engine_->layers, *part.group->filter,
                    {placed.to_pixels, source_ink(part.content, placed), draw_source}, area);
}

Layer Compositor::masked(const Layer& layer, const Layer& mask, MaskKind kind) {
    return engine_->layers.result(
        {.kind = kind == MaskKind::alpha ? op_alpha_mask : op_luminance_mask, .inputs = {layer, mask}},
        SurfaceKind::color, layer.area & mask.area);
}

std::optional<DevicePaint> Compositor::prepare(const Paint& paint, const Affine& path_to_pixels, const Rect& area) {
    const Affine to_pixels = path_to_pixels * paint.transform;
    const Affine from_pixels = to_pixels.inverse();
    if (paint.transform.determinant() == 0 ||
        !std::ranges::all_of(from_pixels.coefficients(), [](double value) { return std::abs(value) < 1e100; })) {
        return {};
    }
    const auto prepared = [&]<class Source>(const Source& source) {
        if constexpr (std::is_same_v<Source, Bitmap>) {
            return textures_.paint(source, from_pixels);
        } else if constexpr (std::is_same_v<Source, Pattern>) {
            const PatternRaster raster = rasterise(source, to_pixels, area.box());
            const Layer tile = engine_->surfaces.lend(SurfaceKind::color, {.max = raster.size});
            for (const auto& [view, corner] : raster.pieces) {
                const Rect part{corner, corner + view.size};
                const Layer drawn = render(source.art, Affine::translate(corner) * view.transform, part);
                engine_->layers.apply({.inputs = {drawn}}, ColorTarget::of(tile), part, Output::replace);
            }
            return tiled_paint(tile, raster.from_pixels);
        } else {
            return device_paint(source, from_pixels);
        }
    };
    return std::visit(prepared, paint.source);
}

} // namespace curvet::gpu
