// The premultiplied colour of a paint at a pixel, as scene/paint.hpp defines it.
#include "fill_block.glsl"

layout(binding = 3) uniform sampler2D texels;

const uint spread_reflect = 1u;
const uint spread_repeat = 2u;

vec4 stop_color(uvec4 stop) { return vec4(unpack_pair(stop.x), unpack_pair(stop.y)) * (1.0 / 65535.0); }

vec3 progress(float t, vec3 middles, float width) { return clamp((t - middles) * (1.0 / width) + 0.5, 0.0, 1.0); }

// `pixel` is how much t changes over a pixel. A stop holds the middle and width of the change that leads to it. Once
// widened, that change's copies before 0 and after 1 may reach in too.
vec4 ramp(uvec4 words, float t, float pixel) {
    bool repeats = words.x == spread_repeat;
    bool reflects = words.x == spread_reflect;
    float copies = repeats ? 1.0 : reflects ? -1.0 : 0.0;
    pixel = clamp(pixel, 1e-20, repeats ? 1.0 : reflects ? 2.0 : 1e20);
    t = repeats ? fract(t) : reflects ? abs(t - 2.0 * roundEven(0.5 * t)) : t;
    vec4 first = stop_color(texelFetch(tables, int(words.y)));
    vec4 previous = first;
    vec4 color = first;
    uint index = 1u;
    do {
        uvec4 stop = texelFetch(tables, int(words.y + index));
        float middle = uintBitsToFloat(stop.z);
        vec2 others = reflects ? vec2(0.0, 2.0) - middle : middle + vec2(-1.0, 1.0);
        vec3 done = progress(t, vec3(middle, others), max(uintBitsToFloat(stop.w), pixel));
        vec4 next = stop_color(stop);
        color += (next - previous) * (done.x + copies * (done.y + done.z - 1.0));
        previous = next;
    } while (++index < words.z);
    if (repeats) {
        vec3 done = progress(t, vec3(0.0, 1.0, 0.0), pixel);
        color += (first - previous) * (done.x + done.y - 1.0);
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
    // This is b^2 - a c, with nothing to cancel where the circles are concentric.
    vec2 arm = point * growth + drift * radius;
    float turn = point.x * drift.y - point.y * drift.x;
    float discriminant = dot(arm, arm) - turn * turn;
    float root = sqrt(max(discriminant, 0.0));
    float q = b < 0.0 ? b - root : b + root;
    vec2 roots = vec2(a != 0.0 ? q / a : c / q, q != 0.0 ? c / q : 0.0);
    float high = max(roots.x, roots.y);
    float t = radius + high * growth >= 0.0 ? high : min(roots.x, roots.y);
    vec2 gradient = (point - drift * t) * mat2(paint.linear) / max(root, 1e-20);
    bool exists = discriminant >= 0.0 && radius + t * growth >= 0.0 && (a != 0.0 || q != 0.0);
    return exists ? ramp(paint.words, t, length(gradient)) : vec4(0.0);
}

// The weight of all the squares before a border that lies at `offset` from the point. The cubic is the sum of Mitchell
// and Netravali's kernel over their centres.
vec2 weight_before(vec2 offset, vec2 width, vec2 cubic_share) {
    vec2 x = min(abs(offset), 1.5);
    vec2 far = 1.5 - x;
    vec2 inner = x * (13.0 / 12.0 - x * x * (7.0 / 9.0));
    vec2 outer = 0.5 - far * far * (far * (7.0 / 18.0) - 1.0 / 3.0);
    vec2 cubic = mix(inner, outer, greaterThan(x, vec2(0.5)));
    return mix(clamp(offset / width + 0.5, 0.0, 1.0), 0.5 + sign(offset) * cubic, cubic_share);
}

// The mean of the texture's squares over a pixel's footprint. One as wide as a square interpolates linearly.
vec4 averaged(PaintValues paint, vec2 point) {
    vec2 size = paint.shift_and_size.zw;
    vec2 width = paint.circles.xy;
    vec2 cubic_share = paint.circles.zw;
    vec2 reach = width + 2.0 * ceil(cubic_share);
    bool repeats = paint.words.x == spread_repeat;
    point = repeats ? clamp(mod(point, size), vec2(0.0), size) : clamp(point, -reach, size + reach);
    vec2 first = floor(point - 0.5 * reach);
    // Every pixel takes as many rounds, since lavapipe 22 spoils the sum of one that finishes before its neighbours.
    vec2 last = ceil(reach);
    vec2 step = vec2(0.0);
    vec4 sum = vec4(0.0);
    do {
        vec2 at = first + step;
        vec2 before = mix(weight_before(at - point, width, cubic_share), vec2(0.0), equal(step, vec2(0.0)));
        vec2 share = mix(weight_before(at + 1.0 - point, width, cubic_share), vec2(1.0), equal(step, last)) - before;
        vec2 texel = repeats ? at - floor((at + 0.5) / size) * size : at;
        sum += texelFetch(texels, ivec2(clamp(texel, vec2(0.0), size - 1.0)), 0) * (share.x * share.y);
        step = step.x < last.x ? step + vec2(1.0, 0.0) : vec2(0.0, step.y + 1.0);
    } while (step.y <= last.y);
    return clamp(sum, vec4(0.0), vec4(clamp(sum.a, 0.0, 1.0)));
}

vec4 paint_at(PaintValues paint, vec2 pixel) {
    if (paint_kind == paint_layer) {
        return texelFetch(texels,
                          ivec2(clamp(pixel + paint.shift_and_size.xy, vec2(0.0), paint.shift_and_size.zw - 0.5)), 0);
    }
    vec2 point = mat2(paint.linear) * pixel + paint.shift_and_size.xy;
    if (paint_kind == paint_linear) {
        return ramp(paint.words, point.x, length(paint.linear.xz));
    }
    return paint_kind == paint_radial ? radial(paint, point) : averaged(paint, point);
}
