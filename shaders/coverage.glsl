// How much of a pixel one step covers, and which samples. It depends on the step and the pixel alone, so steps may
// overlap freely.
#include "common.glsl"
#include "step.glsl"

layout(binding = binding_masks) uniform usamplerBuffer half_plane_masks;

layout(location = 0) flat in Step current;

struct Coverage {
    float area;
    uvec2 mask;
};

struct Fragment {
    Coverage coverage;
    vec4 color; // Premultiplied.
};

int count_samples(uvec2 mask) { return bitCount(mask.x) + bitCount(mask.y); }

// The part of the pixel where dot(normal, p - centre) < offset, for |normal.x| + |normal.y| = 1. The area is exact,
// and the mask holds as many samples as come closest to it, after adding `bias`.
Coverage half_plane(vec2 normal, float offset, float bias) {
    // The line first cuts off a triangle, up to the depth `corner`, and then a trapezium.
    float corner = max(min(abs(normal.x), abs(normal.y)), 1e-6);
    float depth = max(0.5 - abs(offset), 0.0);
    float in_corner = min(depth, corner);
    float smaller_part = in_corner * (depth - 0.5 * in_corner) / (corner - corner * corner);
    float area = offset < 0.0 ? smaller_part : 1.0 - smaller_part;

    float quarter = float(mask_directions / 4);
    float direction = 2.0 * quarter + 0.5 + (normal.y < 0.0 ? quarter : -quarter) * (1.0 + normal.x);
    int row = int(direction) & (mask_directions - 1);
    int count = int(area * float(sample_count) + 0.5 + bias);
    return Coverage(area, texelFetch(half_plane_masks, row * (sample_count + 1) + count).xy);
}

// The foot of the perpendicular from the pixel to the curve.
struct Foot {
    float t;
    vec2 normal;
    float height;  // Of the pixel, along the normal.
    vec2 t_change; // The gradient of t.
    bool is_round; // The foot is an end point.
};

// Newton's method on g(t) = (p - C) . C'/|C'|, whose slope is -|C'| (1 - curvature * height). With the unit tangent
// it has no false root where the curve stands still. The slope is kept clear of zero, which it passes on the evolute.
float newton_denominator(vec2 offset, vec2 velocity, vec2 acceleration, float sheet) {
    float speed4 = dot(velocity, velocity) * dot(velocity, velocity);
    float slope = speed4 - cross2(velocity, offset) * cross2(velocity, acceleration);
    return sheet * max(sheet * slope, 0.25 * speed4 + 1e-36);
}

const int newton_steps = 2;

Foot find_foot(vec2 pixel, float sheet) {
    vec2 c1 = current.origin_and_c1.zw;
    vec2 c2 = current.c2_and_c3.xy;
    vec2 c3 = current.c2_and_c3.zw;
    const float margin = 1.0 / 1024.0; // A handle on its end point leaves no tangent at the very end.

    // The first guess inverts x(t) = t + lead t (1 - t), a fit to the progress along the chord.
    vec2 chord = c1 + c2 + c3;
    float x = clamp(dot(pixel, chord) / dot(chord, chord), 0.0, 1.0);
    float lead = current.end_rib_and_lead.w;
    float t = 2.0 * x / (1.0 + lead + sqrt(max((1.0 + lead) * (1.0 + lead) - 4.0 * lead * x, 0.0)));
    t = clamp(t, 1.0 / 16.0, 15.0 / 16.0);

    vec2 offset;
    vec2 velocity;
    vec2 acceleration;
    for (int iteration = 0; iteration <= newton_steps; ++iteration) {
        vec2 half_acceleration = c2 + 3.0 * c3 * t;
        offset = pixel - c1 * t - (c2 + c3 * t) * (t * t);
        velocity = c1 + (c2 + half_acceleration) * t;
        acceleration = 2.0 * half_acceleration;
        if (iteration < newton_steps) {
            float rise = dot(offset, velocity) * dot(velocity, velocity);
            t = clamp(t + rise / newton_denominator(offset, velocity, acceleration, sheet), margin, 1.0 - margin);
        }
    }

    // What is left is taken along the tangent, but not past a round end.
    float rest = dot(offset, velocity) / dot(velocity, velocity);
    float allowed = clamp(rest, has(current.paint.w, flag_round_start) ? -t : -3e38,
                          has(current.paint.w, flag_round_end) ? 1.0 - t : 3e38);
    Foot foot;
    foot.is_round = allowed != rest;
    vec2 from_end = offset - velocity * allowed + 1e-12;
    foot.normal = normalize(foot.is_round ? from_end : perpendicular(velocity));
    foot.height = dot(foot.is_round ? from_end : offset, foot.normal);
    foot.t = t;
    foot.t_change = velocity * (dot(velocity, velocity) / newton_denominator(offset, velocity, acceleration, sheet));
    return foot;
}

// The part of the pixel where a function with this value at the centre, and this gradient in pen space, is negative.
Coverage where_negative(float value, vec2 gradient) {
    vec2 normal = pen_normal_to_pixels(current.axis_and_growth.xy, gradient);
    float scale = 1.0 / span_of_pixel(normal);
    return half_plane(normal * scale, -value * scale, 0.0);
}

Fragment shade_step() {
    vec3 start_rib = current.start_rib_and_radius.xyz;
    vec3 end_rib = current.end_rib_and_lead.xyz;
    float past_start = dot(start_rib.xy, gl_FragCoord.xy) + start_rib.z;
    float past_end = dot(end_rib.xy, gl_FragCoord.xy) + end_rib.z;
    bool both_sheets = has(current.paint.w, flag_both_sheets);
    float sheet = both_sheets && past_start < past_end ? -1.0 : 1.0;

    // The bias makes neighbours overlap slightly, so that rounding cannot drop a sample between them.
    Coverage before_start = half_plane(start_rib.xy, -past_start, -0.1 * sheet);
    Coverage before_end = half_plane(end_rib.xy, -past_end, 0.1 * sheet);
    uvec2 swept = (before_end.mask ^ before_start.mask) & (both_sheets ? uvec2(~0u) : before_end.mask);

    Foot foot = find_foot(pixels_to_pen(current.axis_and_growth.xy, gl_FragCoord.xy - current.origin_and_c1.xy), sheet);
    float radius = current.start_rib_and_radius.w;
    vec2 taper = vec2(0.0);
    if (general_pens) {
        radius += current.axis_and_growth.z * foot.t;
        taper = current.axis_and_growth.z * foot.t_change;
    }
    // Across a pixel, a circle falls away from its tangent by 1/24r on average.
    radius -= foot.is_round ? 1.0 / (24.0 * radius) : 0.0;
    Coverage below_top = where_negative(foot.height - radius, foot.normal - taper);
    Coverage below_bottom = where_negative(foot.height + radius, foot.normal + taper);

    // The product of the areas is exact unless a rib and an edge both cut the pixel, and then the mask knows better.
    Fragment fragment;
    fragment.coverage.mask = swept & below_top.mask & ~below_bottom.mask;
    float count = float(count_samples(fragment.coverage.mask));
    float area = max(sheet * (before_end.area - before_start.area), 0.0) * max(below_top.area - below_bottom.area, 0.0);
    fragment.coverage.area = clamp(area, (count - 1.0) / float(sample_count), (count + 1.0) / float(sample_count));

    vec4 color = unpackUnorm4x8(current.paint.x);
    if (general_pens) {
        color = mix(color, unpackUnorm4x8(current.paint.y), foot.t);
    }
    fragment.color = vec4(color.rgb * color.a, color.a);
    return fragment;
}

// Paths are drawn from front to back. A pixel's colour is that of the paths so far over the background, and its alpha
// is that of the paths alone. This is what a path behind them adds to it at full coverage.
vec4 added_behind(vec4 pixel, vec4 color) { return (1.0 - pixel.a) * (color - vec4(view.background.rgb * color.a, 0.0)); }

// A path's coverage, given one step's and the number of samples under all of them. A step that has every one of
// those samples knows the area exactly.
float path_coverage(float step_area, int step_samples, int path_samples) {
    return step_samples == path_samples ? step_area : float(path_samples) / float(sample_count);
}
