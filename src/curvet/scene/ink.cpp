#include "curvet/scene/ink.hpp"

#include <numbers>

namespace curvet {
namespace {

/// Includes the tips of the path's miter joins.
void include_miters(Box2& box, const Path2& path, const Stroke& stroke, const Affine& transform) {
    Vec2 before{0.0};
    const std::size_t count = path.segment_count();
    for (std::size_t i = 0; i < (path.closed() ? 2 * count : count); ++i) {
        const Cubic2 segment = path.segment(i % count);
        if (segment.is_point()) {
            continue;
        }
        const Vec2 after = segment.tangent(0);
        const double half_turn_cosine = glm::length(before + after) / 2;
        if (before != Vec2{0.0} && before != after && half_turn_cosine * stroke.miter_limit >= 1) {
            const double distance = stroke.max_width() / 2 / half_turn_cosine;
            box.include(transform(segment.points[0] + glm::normalize(before - after) * distance));
        }
        before = segment.tangent(1);
    }
}

/// It maps the corners, because a region that is endless on one side has no useful centre.
Box2 region_bounds(const Box2& region, const Affine& transform) {
    Box2 box;
    if (region.min.x < region.max.x && region.min.y < region.max.y && transform.determinant() != 0) {
        for (const Vec2 corner :
             {region.min, Vec2{region.max.x, region.min.y}, region.max, Vec2{region.min.x, region.max.y}}) {
            box.include(transform(corner));
        }
    }
    return box;
}

/// Whether it can give ink where its inputs have none.
bool paints_on_nothing(const FilterStep& step) {
    if (const auto* matrix = std::get_if<ColorMatrix>(&step.operation)) {
        return matrix->rows.back() > 0;
    }
    if (const auto* arithmetic = std::get_if<Arithmetic>(&step.operation)) {
        return arithmetic->k.back() > 0;
    }
    return std::holds_alternative<Flood>(step.operation);
}

/// Of a step that gives no ink of its own.
Box2 carried_ink(const FilterStep& step, std::span<const Box2> earlier, const Affine& transform, double pixel) {
    Box2 box = earlier[step.inputs[0]];
    if (const auto* blur = std::get_if<Blur>(&step.operation)) {
        return box.grown((transform * Affine::scale(blur->deviation)).disc_extent() * blur_reach + pixel);
    }
    if (const auto* offset = std::get_if<Offset>(&step.operation)) {
        const Vec2 shift = transform.linear * offset->shift;
        return Box2{box.min + shift, box.max + shift}.grown(Vec2{pixel});
    }
    if (const auto* composite = std::get_if<Composite>(&step.operation);
        composite != nullptr && *composite == Composite::in) {
        return intersection(box, earlier[step.inputs[1]]);
    }
    if (step.input_count() == 2) {
        box.include(earlier[step.inputs[1]]);
    }
    return box;
}

} // namespace

Box2 intersection(const Box2& a, const Box2& b) {
    const Box2 common{glm::max(a.min, b.min), glm::min(a.max, b.max)};
    return common.min.x <= common.max.x && common.min.y <= common.max.y ? common : Box2{};
}

Box2 InkBounds::of(const Shape& shape) const {
    const Affine placed = transform * shape.transform;
    const Stroke& stroke = shape.stroke;
    const double radius = stroke.hairline ? 0 : stroke.max_width() / 2;
    const double reach = radius * (stroke.cap == Cap::square ? std::numbers::sqrt2 : 1);
    Box2 box;
    for (const Path3& subpath : shape.subpaths) {
        const Path2 path = plan(subpath);
        box.include(bounds(path.mapped(placed)).grown(placed.disc_extent() * reach));
        if (stroke.join == Join::miter && radius > 0) {
            include_miters(box, path, stroke, placed);
        }
    }
    return box.grown(Vec2{pixel});
}

Box2 InkBounds::of(const Content& content) const {
    Box2 box;
    for (const Part& part : parts_of(content)) {
        box.include(of(part));
    }
    return box;
}

Box2 InkBounds::of(const Part& part) const {
    Box2 box;
    if (part.group == nullptr) {
        for (const Shape& shape : part.content.shapes) {
            box.include(of(shape));
        }
        return box;
    }
    box = of(part.content);
    if (part.group->filter) {
        box = of(*part.group->filter, box).back();
    }
    for (const Mask& mask : part.group->masks) {
        box = intersection(box, InkBounds{transform * mask.transform, pixel}.of(Content::of(*mask.art)));
    }
    return box;
}

std::vector<Box2> InkBounds::of(const Filter& filter, const Box2& source) const {
    const Affine placed = transform * filter.transform;
    const auto within = [&](const Box2& region) { return region_bounds(region, placed).grown(Vec2{pixel}); };
    std::vector<Box2> boxes{intersection(source, within(filter.region))};
    for (const FilterStep& step : filter.steps) {
        const Box2 region = within(intersection(step.region, filter.region));
        boxes.push_back(paints_on_nothing(step) ? region
                                                : intersection(carried_ink(step, boxes, placed, pixel), region));
    }
    return boxes;
}

} // namespace curvet
