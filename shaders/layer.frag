#version 450
#extension GL_EXT_control_flow_attributes : require
// One operation on whole layers, for groups, masks and filters. Colours are premultiplied.
#include "blend_modes.glsl"
#include "interface.h"

layout(constant_id = 0) const int operation = op_copy;
layout(constant_id = 1) const int mode = 0; // A Blend or a Composite.
layout(constant_id = 2) const bool is_filter_step = false;

// See gpu/layer_pass.cpp.
layout(binding = 0) uniform Values {
    vec4 places[2]; // Of each input: what to add to a pixel of the target to find its own, and its size.
    vec4 sides[2];  // Of a filter's region: a unit normal, and the least and greatest dot product with it.
    vec4 factors[5];
    float opacity;
}
values;

layout(binding = 1) uniform sampler2D first;
layout(binding = 2) uniform sampler2D second;

layout(location = 0) out vec4 result;

vec4 fetch(sampler2D layer, vec4 place) {
    vec2 at = gl_FragCoord.xy + place.xy;
    vec2 inside = clamp(at, vec2(0.5), max(place.zw - 0.5, 0.5));
    return at == inside && place.z > 0.0 ? texelFetch(layer, ivec2(inside), 0) : vec4(0.0);
}

// Interpolates the first input, with nothing beyond its sides.
vec4 sample_at(vec2 at) {
    vec2 inside = clamp(at, vec2(0.5), max(values.places[0].zw - 0.5, 0.5));
    vec2 share = clamp(1.0 - abs(at - inside), vec2(0.0), values.places[0].zw);
    return textureLod(first, inside / vec2(textureSize(first, 0)), 0.0) * (share.x * share.y);
}

// The factors are the step between taps, the count of taps on each side, and 1 / (2 deviation^2) in steps.
vec4 blur() {
    vec4 kernel = values.factors[0];
    vec2 centre = gl_FragCoord.xy + values.places[0].xy;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    float tap = -kernel.z;
    do {
        float weight = exp(-tap * tap * kernel.w);
        sum += sample_at(centre + kernel.xy * tap) * weight;
        total += weight;
    } while (++tap <= kernel.z);
    return sum / total;
}

vec3 straight(vec4 color) { return min(color.rgb / max(color.a, 1e-7), 1.0); }

vec3 to_linear(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }

vec3 to_srgb(vec3 c) {
    return mix(1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)));
}

vec4 transformed(vec4 color) {
    mat4 columns = mat4(values.factors[0], values.factors[1], values.factors[2], values.factors[3]);
    vec4 changed = clamp(columns * vec4(straight(color), color.a) + values.factors[4], 0.0, 1.0);
    return vec4(changed.rgb * changed.a, changed.a);
}

// In the order of Composite: over, in, out, atop and exclusive or.
vec4 composite(vec4 a, vec4 b) {
    float share_of_a = mode == 0 ? 1.0 : mode == 1 || mode == 3 ? b.a : 1.0 - b.a;
    return a * share_of_a + b * (mode == 1 || mode == 2 ? 0.0 : 1.0 - a.a);
}

vec4 blend(vec4 a, vec4 b) {
    return a * (1.0 - b.a) + b * (1.0 - a.a) + vec4(blended(mode, straight(a), straight(b)), 1.0) * (a.a * b.a);
}

// The means of stamp_scale pixels along a line: from this pixel, and from the next.
mat2x4 running_means(vec2 step) {
    vec4 place = values.places[0];
    vec4 inner = vec4(0.0);
    [[unroll]] for (int i = 1; i < stamp_scale; ++i) { inner += fetch(first, place + vec4(step * i, 0.0, 0.0)); }
    vec4 last = fetch(first, place + vec4(step * stamp_scale, 0.0, 0.0));
    return mat2x4(fetch(first, place) + inner, inner + last) * (1.0 / stamp_scale);
}

vec4 operate() {
    vec4 a = fetch(first, values.places[0]) * values.opacity;
    vec4 b = fetch(second, values.places[1]);
    vec4 k = values.factors[0];
    switch (operation) {
    case op_color:
        return k;
    case op_alpha_mask:
        return a * b.a;
    case op_luminance_mask:
        return a * dot(b.rgb, vec3(0.2125, 0.7154, 0.0721));
    case op_to_linear:
        return vec4(to_linear(straight(a)), 1.0) * a.a;
    case op_to_srgb:
        return vec4(to_srgb(straight(a)), 1.0) * a.a;
    case op_resample:
        return sample_at(gl_FragCoord.xy * k.xy + k.zw);
    case op_blur:
        return blur();
    case op_matrix:
        return transformed(a);
    case op_composite:
        return composite(a, b);
    case op_arithmetic:
        return k.x * a * b + k.y * a + k.z * b + k.w;
    case op_blend:
        return blend(a, b);
    case op_stamp_rows:
        return vec4(transpose(running_means(vec2(1.0, 0.0)))[3], 0.0, 0.0);
    case op_stamp_columns: {
        mat2x4 means = running_means(vec2(0.0, 1.0));
        return vec4(means[0].xy, means[1].xy);
    }
    }
    return a;
}

float depth_inside(vec4 sides) {
    float along = dot(sides.xy, gl_FragCoord.xy);
    return min(along - sides.z, sides.w - along);
}

void main() {
    result = operate();
    if (is_filter_step) {
        result.a = clamp(result.a, 0.0, 1.0);
        result.rgb = clamp(result.rgb, 0.0, result.a);
        result *= clamp(8.0 * min(depth_inside(values.sides[0]), depth_inside(values.sides[1])) + 4.0, 0.0, 1.0);
    }
}
