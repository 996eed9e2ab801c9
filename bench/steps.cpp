#include "steps.hpp"

#include "curvet/scene/content.hpp"
#include "curvet/scene/ink.hpp"

namespace curvet::bench {
namespace {

void refuse_if(bool present, const std::string& feature) {
    if (present) {
        throw std::runtime_error("peers are not given " + feature);
    }
}

std::vector<Path2> contours_of(const Shape& shape, const Affine& map) {
    std::vector<Path2> contours;
    contours.reserve(shape.subpaths.size());
    for (const Path3& subpath : shape.subpaths) {
        contours.push_back(plan(subpath).mapped(map));
    }
    return contours;
}

/// The gradient as `map` moves it, faded.
Gradient gradient_of(const Paint& paint, const Affine& map, float alpha) {
    Gradient gradient;
    if (const auto* linear = std::get_if<LinearGradient>(&paint.source)) {
        const Vec2 run = linear->to - linear->from;
        const Vec2 slope = run * glm::inverse(map.linear) / glm::dot(run, run);
        gradient = {false, {map(linear->from)}, {map(linear->from) + slope / glm::dot(slope, slope)}, linear->ramp};
    } else {
        const auto* radial = std::get_if<RadialGradient>(&paint.source);
        refuse_if(radial == nullptr, "patterns or images");
        refuse_if(map != Affine{}, "strokes with transformed radial gradients");
        gradient = {true, radial->from, radial->to, radial->ramp};
    }
    for (Stop& stop : gradient.ramp.stops) {
        stop.color.a *= alpha;
    }
    return gradient;
}

Step fill_step(const Shape& shape, const Fill& fill) {
    if (!fill.paint) {
        return {.contours = contours_of(shape, shape.transform), .rule = fill.rule, .color = fill.color};
    }
    return {.contours = contours_of(shape, fill.paint->transform.inverse()),
            .transform = shape.transform * fill.paint->transform,
            .rule = fill.rule,
            .gradient = gradient_of(*fill.paint, {}, fill.color.a)};
}

Step stroke_step(const Shape& shape) {
    refuse_if(shape.stroke.hairline || shape.stroke.width.varies() || shape.color.varies(), "hairlines or ribbons");
    Step step{Verb::stroke, contours_of(shape, {}), shape.transform, {}, shape.stroke, shape.color.values().front()};
    if (shape.stroke_paint) {
        step.gradient = gradient_of(*shape.stroke_paint, shape.stroke_paint->transform, step.color.a);
    }
    return step;
}

Step clip_step(const Mask& mask) {
    refuse_if(mask.kind != MaskKind::alpha || mask.art->shapes.size() != 1 || !mask.art->groups.empty(),
              "masks, or clips of several paths");
    const Shape& shape = mask.art->shapes.front();
    const Fill fill = shape.fill.value_or(Fill{.color = transparent});
    refuse_if(fill.color.a < 1 || fill.paint || shape.stroke.max_width() > 0, "masks");
    return {.verb = Verb::clip, .contours = contours_of(shape, mask.transform * shape.transform), .rule = fill.rule};
}

void append(const Content& content, std::vector<Step>& steps);

void append(const Group& group, const Content& content, std::vector<Step>& steps) {
    refuse_if(group.filter || group.blend != Blend::normal, "filters or blend modes");
    const Box2 ink = InkBounds{}.of(content);
    std::ranges::transform(group.masks, std::back_inserter(steps), clip_step);
    if (group.opacity < 1) {
        steps.push_back({.verb = Verb::begin_layer, .ink = ink});
    }
    append(content, steps);
    if (group.opacity < 1) {
        steps.push_back({.verb = Verb::end_layer, .color = {.a = group.opacity}, .ink = ink});
    }
    steps.insert(steps.end(), group.masks.size(), {.verb = Verb::unclip});
}

void append(const Content& content, std::vector<Step>& steps) {
    for (const Part& part : parts_of(content)) {
        if (part.group != nullptr) {
            append(*part.group, part.content, steps);
            continue;
        }
        for (const Shape& shape : part.content.shapes) {
            if (shape.fill) {
                steps.push_back(fill_step(shape, *shape.fill));
            }
            if (shape.stroke.max_width() > 0 || shape.stroke.hairline) {
                steps.push_back(stroke_step(shape));
            }
        }
    }
}

} // namespace

std::vector<Step> steps_of(const Scene& scene) {
    std::vector<Step> steps;
    append(Content::of(scene), steps);
    return steps;
}

} // namespace curvet::bench
