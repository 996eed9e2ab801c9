#version 450
// A point of the surface spine(u) + t across(u).
#include "ribbon.glsl"

layout(quads) in;

layout(location = 0) in int ribbon_in[];

layout(location = 0) out vec4 place;       // u, t, the station and the light.
layout(location = 1) flat out ivec3 bands; // Where the lanes start, where the marks do, and where those end.

void main() {
    int ribbon = ribbon_in[0];
    float u = gl_TessCoord.x;
    vec3 start = end_of(ribbon, 0);
    vec3 end = end_of(ribbon, 1);
    vec3 first_leg = floats(ribbon + ribbon_legs).xyz;
    vec3 last_leg = floats(ribbon + ribbon_legs + 1).xyz;
    vec4 weights = bernstein(u);
    int at = ribbon + ribbon_across;
    precise vec4 across = mat4(floats(at), floats(at + 1), floats(at + 2), floats(at + 3)) * weights;
    precise float t = dot(floats(ribbon + ribbon_edges), weights) * (1.0 - gl_TessCoord.y) +
                      dot(floats(ribbon + ribbon_edges + 1), weights) * gl_TessCoord.y;
    precise vec3 point = mat4x3(start, start + first_leg, end - last_leg, end) * weights + across.xyz * t;
    precise vec4 position = view.to_clip * vec4(point, 1.0);
    gl_Position = position;

    vec3 middle_leg = end - start - first_leg - last_leg;
    // The middle leg lends a direction to an end that is at rest.
    vec3 along = mix(mix(first_leg, middle_leg, u), mix(middle_leg, last_leg, u), u) + middle_leg * 1e-5;
    vec3 normal = cross(along, across.xyz);
    float facing = abs(dot(normal, view.sun.xyz)) / max(length(normal), 1e-30);
    place = vec4(u, t, across.w, 1.0 - view.sun.w * (1.0 - facing));
    bands = ivec3(texelFetch(table, ribbon + ribbon_bands).xyz);
}
