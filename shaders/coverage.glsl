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
    float smaller_part = in_corner * (depth - 0.5 * in_corner) * (1.0 / (corner - corner * corner));
    float area = offset < 0.0 ? smaller_part : 1.0 - smaller_part;

    float quarter = float(mask_directions / 4);
    float direction = 2.0 * quarter + 0.5 + (normal.y < 0.0 ? quarter : -quarter) * (1.0 + normal.x);
    int row = int(direction) & (mask_directions - 1);
    int count = int(area * float(sample_count) + 0.5 + bias);
    return Coverage(area, texelFetch(half_plane_masks, row * (sample_count + 1) + count).xy);
}

// The foot of the perpendicular from the pixel to the curve.
struct Foot {
    float t;       // Outside [0, 1] if the pixel's centre is beyond a rib.
    vec2 normal;   // Of any length, which spares the others a wait for its square root.
    float height;  // Of the pixel along the normal, times the normal's length.
    vec2 t_change; // The gradient of t.
    bool is_round; // The foot is an end point.
};

// The curve near one t, as seen from the pixel.
struct Probe {
    vec2 offset; // Of the pixel from the curve.
    vec2 velocity;
    vec2 t_change; // Newton's step is dot(t_change, offset).
    vec2 acceleration;
};

// Newton's method is for g(t) = (p - C) . C'/|C'|, whose slope is -|C'| (1 - curvature * height). With the unit tangent
// it has no false root where the curve stands still. The slope is kept clear of zero, which it passes on the evolute.
Probe probe(vec2 pixel, float t, float sheet) {
    vec2 c1 = current.origin_and_c1.zw;
    vec2 c2 = current.c2_and_c3.xy;
    vec2 c3 = current.c2_and_c3.zw;
    vec2 offset = pixel - c1 * t - (c2 + c3 * t) * (t * t);
    vec2 velocity = c1 + 2.0 * c2 * t + 3.0 * c3 * (t * t);
    vec2 acceleration = 2.0 * c2 + 6.0 * c3 * t;
    float speed2 = dot(velocity, velocity);
    float slope = speed2 * speed2 - cross2(velocity, offset) * cross2(velocity, acceleration);
    return Probe(offset, velocity, velocity * (sheet * speed2) / max(sheet * slope, 0.25 * speed2 * speed2 + 1e-36),
                 acceleration);
}

// Whether the tangent can stand in for the curve over a step in t: the velocity changes by under a quarter, and the
// curve leaves the tangent by under 1/100 px before it is level with the pixel.
bool is_settled(Probe near, float step) {
    vec2 change = near.acceleration * step;
    float speed2 = dot(near.velocity, near.velocity);
    float sag = cross2(near.velocity, change) * dot(near.offset, near.velocity) / (2.0 * speed2);
    return 16.0 * dot(change, change) <= speed2 && sag * sag <= 1e-4 * speed2;
}

const int max_probes = 8;

Foot find_foot(vec2 pixel, float sheet) {
    float root = sqrt(max(dot(current.guess.xy, pixel) + current.guess.z, 0.0));
    float t = clamp(current.guess.w + (current.guess.w > 0.0 ? -root : root), 1.0 / 8.0, 7.0 / 8.0);
    Probe near;
    float next = t;
    bool settled;
    int probes = 0;
    do {
        t = next;
        near = probe(pixel, t, sheet);
        // A handle on its end point leaves no tangent at the very end.
        next = clamp(t + dot(near.t_change, near.offset), 1.0 / 1024.0, 1023.0 / 1024.0);
        settled = is_settled(near, next - t);
    } while (!settled && ++probes < max_probes);

    // The rest of the way is along the tangent, but not past a round end. Inside a tight bend such an end can also be
    // nearer than the foot.
    float rest = dot(near.offset, near.velocity);
    float speed2 = dot(near.velocity, near.velocity);
    float height = cross2(near.velocity, near.offset);
    vec2 from_end = pixel - (current.origin_and_c1.zw + current.c2_and_c3.xy + current.c2_and_c3.zw);
    bool round_start = has(current.paint.w, flag_round_start);
    bool round_end = has(current.paint.w, flag_round_end);
    from_end = (round_start && (!round_end || dot(pixel, pixel) < dot(from_end, from_end)) ? pixel : from_end) + 1e-12;

    Foot foot;
    foot.t = t + dot(near.t_change, near.offset);
    foot.t_change = near.t_change;
    foot.is_round = (round_start && rest < -t * speed2) || (round_end && rest > (1.0 - t) * speed2) ||
                    ((round_start || round_end) && dot(from_end, from_end) * speed2 < height * height);
    foot.normal = foot.is_round ? from_end : perpendicular(near.velocity);
    foot.height = foot.is_round ? dot(from_end, from_end) : height;
    return foot;
}

// An edge near the pixel, as a linear function that is zero on it: its gradient in pen space, and its value at the
// pixel's centre. A step lies below its top edge and not below its bottom one.
struct Edges {
    vec3 top;
    vec3 bottom;
};

Edges curved_edges(Foot foot) {
    // Across a pixel, a circle falls away from its tangent by 1/24r on average.
    float radius = current.start_rib_and_radius.w;
    radius = foot.is_round ? radius - 1.0 / (24.0 * radius) : radius;
    vec3 height = vec3(foot.normal, foot.height);
    if (!general_pens) {
        float reach = radius * length(foot.normal);
        return Edges(vec3(foot.normal, foot.height - reach), vec3(foot.normal, foot.height + reach));
    }
    float growth = current.end_rib_and_growth.w;
    vec3 reach = vec3(growth * foot.t_change, radius + growth * foot.t) * length(foot.normal);
    return Edges(height - reach, height + reach);
}

Edges faceted_edges(vec2 pixel) {
    vec4 normals = current.facet_normals;
    vec2 values = vec2(dot(normals.xy, pixel), dot(normals.zw, pixel)) - current.axis_and_facet_offsets.zw;
    return Edges(vec3(normals.xy, values.x), vec3(normals.zw, values.y));
}

Coverage below(vec3 edge) {
    vec2 normal = pen_normal_to_pixels(current.axis_and_facet_offsets.xy, edge.xy);
    float scale = 1.0 / span_of_pixel(normal);
    return half_plane(normal * scale, -edge.z * scale, 0.0);
}

Fragment shade_step() {
    vec3 start_rib = current.start_rib_and_radius.xyz;
    vec3 end_rib = current.end_rib_and_growth.xyz;
    float past_start = dot(start_rib.xy, gl_FragCoord.xy) + start_rib.z;
    float past_end = dot(end_rib.xy, gl_FragCoord.xy) + end_rib.z;
    bool both_sheets = has(current.paint.w, flag_both_sheets);
    float sheet = both_sheets && past_start < past_end ? -1.0 : 1.0;

    // The bias makes neighbours overlap slightly, so that rounding cannot drop a sample between them. Dashes go
    // without, or it would fill their gaps when many share a pixel.
    float bias = has(current.paint.w, flag_dashed) ? 0.0 : 0.1 * sheet;
    Coverage before_start = half_plane(start_rib.xy, -past_start, -bias);
    Coverage before_end = half_plane(end_rib.xy, -past_end, bias);
    uvec2 swept = (before_end.mask ^ before_start.mask) & (both_sheets ? uvec2(~0u) : before_end.mask);

    vec2 pixel = pixels_to_pen(current.axis_and_facet_offsets.xy, gl_FragCoord.xy - current.origin_and_c1.xy);
    Foot foot = find_foot(pixel, sheet);
    Edges edges = general_pens && has(current.paint.w, flag_faceted) ? faceted_edges(pixel) : curved_edges(foot);
    Coverage below_top = below(edges.top);
    Coverage below_bottom = below(edges.bottom);
    if (general_pens && has(current.paint.w, flag_inner_edge_inverted)) {
        below_top = Coverage(sheet > 0.0 ? 1.0 : below_top.area, below_top.mask | before_end.mask);
    }

    // The product of the areas is exact unless a rib and an edge both cut the pixel, and then the mask knows better.
    Fragment fragment;
    fragment.coverage.mask = swept & below_top.mask & ~below_bottom.mask;
    float count = float(count_samples(fragment.coverage.mask));
    // A sliver too thin to hold a sample goes to the step that has them all, or it would show as a seam.
    float swept_area = swept == uvec2(~0u) ? 1.0 : max(sheet * (before_end.area - before_start.area), 0.0);
    float area = swept_area * max(below_top.area - below_bottom.area, 0.0);
    fragment.coverage.area = clamp(area, (count - 0.9) / float(sample_count), (count + 0.9) / float(sample_count));

    vec4 color = unpack_color(current.paint.x);
    if (general_pens) {
        color = mix(color, unpack_color(current.paint.y), clamp(foot.t, 0.0, 1.0));
    }
    fragment.color = vec4(color.rgb * color.a, color.a);
    return fragment;
}

// Paths are drawn from front to back. This is what one adds to a pixel at full coverage.
vec4 added_behind(vec4 pixel, vec4 color) { return (1.0 - pixel.a) * color; }

// A path's coverage, given one step's and the number of samples under all of them. A step that has every one of
// those samples knows the area exactly.
float path_coverage(float step_area, int step_samples, int path_samples) {
    return step_samples == path_samples ? step_area : float(path_samples) / float(sample_count);
}
