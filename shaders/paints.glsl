// The premultiplied colour of a paint at a pixel, as scene/paint.hpp defines it.
#include "fill_block.glsl"

layout(binding = 3) uniform sampler2D texels;

const uint spread_reflect = 1u;
const uint spread_repeat = 2u;

vec4 stop_color(uvec4 stop) { return vec4(unpack_pair(stop.x), unpack_pair(stop.y)) * (1.0 / 65535.0); }

float progress(float t, float middle, float width) { return clamp((t - middle) / width + 0.5, 0.0, 1.0); }

// `pixel` is how much t changes over a pixel. A stop holds the middle and width of the change that leads to it.
vec4 ramp(uvec4 words, float t, float pixel) {
    pixel = max(pixel, 1e-20);
    t = words.x == spread_repeat ? fract(t) : words.x == spread_reflect ? abs(t - 2.0 * roundEven(0.5 * t)) : t;
    vec4 first = stop_color(texelFetch(tables, int(words.y)));
    vec4 previous = first;
    vec4 color = first;
    uint index = 1u;
    do {
        uvec4 stop = texelFetch(tables, int(words.y + index));
        vec4 next = stop_color(stop);
        color += (next - previous) * progress(t, uintBitsToFloat(stop.z), max(uintBitsToFloat(stop.w), pixel));
        previous = next;
    } while (++index < words.z);
    if (words.x == spread_repeat) {
        color += (first - previous) * (progress(t, 0.0, pixel) + progress(t, 1.0, pixel) - 1.0);
    }
    color = clamp(color, 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
}

// The circles through the point solve a t^2 - 2 b t + c = 0. Each root is taken in the form that does not cancel.
vec4 radial(PaintValues paint, vec2 point) {
    vec2 drift = paint.circles.xy;
    float radius = paint.circles.z;
    float growth = paint.circles.w;
    float a = paint.shift_and_size.z;
    float b = dot(point, drift) + radius * growth;
    float c = dot(point, point) - radius * radius;
    float discriminant = b * b - a * c;
    float root = sqrt(max(discriminant, 0.0));
    float q = b < 0.0 ? b - root : b + root;
    vec2 roots = vec2(a != 0.0 ? q / a : c / q, q != 0.0 ? c / q : 0.0);
    float high = max(roots.x, roots.y);
    float t = radius + high * growth >= 0.0 ? high : min(roots.x, roots.y);
    vec2 gradient = (point - drift * t) * mat2(paint.linear) / max(root, 1e-20);
    bool exists = discriminant >= 0.0 && radius + t * growth >= 0.0 && (a != 0.0 || q != 0.0);
    return exists ? ramp(paint.words, t, length(gradient)) : vec4(0.0);
}

vec4 interpolated(PaintValues paint, vec2 point) {
    vec2 size = paint.shift_and_size.zw;
    vec2 low = floor(point - 0.5);
    vec2 share = point - 0.5 - low;
    if (has(paint.words.x, texture_flag_sharp)) {
        vec2 pixel = vec2(length(paint.linear.xz), length(paint.linear.yw));
        share = clamp((share - 0.5) / min(pixel, 1.0) + 0.5, 0.0, 1.0);
    }
    vec4 places = vec4(low, low + 1.0);
    if (has(paint.words.x, texture_flag_repeats)) {
        places -= floor((places + 0.5) / size.xyxy) * size.xyxy;
    }
    ivec4 at = ivec4(clamp(places, vec4(0.0), size.xyxy - 1.0));
    return mix(mix(texelFetch(texels, at.xy, 0), texelFetch(texels, at.zy, 0), share.x),
               mix(texelFetch(texels, at.xw, 0), texelFetch(texels, at.zw, 0), share.x), share.y);
}

vec4 averaged(PaintValues paint, vec2 point) {
    vec2 taps = vec2(paint.words.yz);
    vec4 sum = vec4(0.0);
    vec2 tap = vec2(0.5);
    do {
        sum += interpolated(paint, point + mat2(paint.linear) * (tap / taps - 0.5));
        tap = tap.x + 1.0 < taps.x ? tap + vec2(1.0, 0.0) : vec2(0.5, tap.y + 1.0);
    } while (tap.y < taps.y);
    return sum / (taps.x * taps.y);
}

vec4 paint_at(PaintValues paint, vec2 pixel) {
    vec2 point = mat2(paint.linear) * pixel + paint.shift_and_size.xy;
    if (paint_kind == paint_linear) {
        return ramp(paint.words, point.x, length(paint.linear.xz));
    }
    return paint_kind == paint_radial ? radial(paint, point) : averaged(paint, point);
}
