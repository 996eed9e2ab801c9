#version 450
// The mean colour of a ribbon's lanes and marks over a pixel.
#include "ribbon.glsl"

layout(early_fragment_tests) in;

layout(location = 0) in vec4 place;
layout(location = 1) flat in ivec3 bands;

layout(location = 0) out vec4 result;

// The share of a pixel in which a value is positive, given its spread over the pixel.
float beyond(float value, float spread) { return clamp(value / spread + 0.5, 0.0, 1.0); }

// How much of the way from 0 to `station` is painted.
float painted_before(float station, float dash, float period) {
    float whole = floor(station / period);
    return whole * dash + min(station - whole * period, dash);
}

void main() {
    vec3 along_x = dFdx(place.xyz);
    vec3 along_y = dFdy(place.xyz);
    vec3 spread = max(sqrt(along_x * along_x + along_y * along_y), 1e-12);
    // The centre of a pixel may be off the ribbon, even if some of its samples are on it.
    float u = clamp(place.x, 0.0, 1.0);
    vec4 weights = bernstein(u);

    vec3 color = vec3(0.0);
    vec3 previous = vec3(0.0);
    int at = bands.x;
    do {
        uvec2 ends = texelFetch(table, at + 1).xy;
        vec3 own = mix(unpack_color(ends.x), unpack_color(ends.y), u).rgb;
        color += (own - previous) * (at == bands.x ? 1.0 : beyond(place.y - dot(floats(at), weights), spread.y));
        previous = own;
        at += 2;
    } while (at < bands.y);

    for (at = bands.y; at < bands.z; at += 3) {
        float offset = place.y - dot(floats(at), weights);
        vec4 line = floats(at + 1); // Half its width, a dash, the period, and the phase at the ribbon's start.
        float station = mod(place.z + line.w, line.z);
        float stretch = max(spread.z, 1e-4 * line.z);
        float dashed = (painted_before(station + 0.5 * stretch, line.y, line.z) -
                        painted_before(station - 0.5 * stretch, line.y, line.z)) /
                       stretch;
        float share =
            (beyond(offset + line.x, spread.y) - beyond(offset - line.x, spread.y)) * (line.y < line.z ? dashed : 1.0);
        vec4 paint = unpack_color(texelFetch(table, at + 2).x);
        color = mix(color, paint.rgb, paint.a * share);
    }
    result = vec4(clamp(color * place.w, 0.0, 1.0), 1.0);
}
