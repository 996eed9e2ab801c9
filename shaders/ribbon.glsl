// What the stages of a ribbon share. See gpu/ribbon_table.cpp for the table.
#include "bits.glsl"
#include "interface.h"

layout(binding = 0) uniform usamplerBuffer table;

layout(push_constant) uniform View {
    mat4 to_clip; // From space, with the origin subtracted.
    // A coarse part and the rest. The w's are the pixels to a unit at a depth of 1, and the least depth.
    vec4 origin[2];
    vec4 sun; // Divided by its height. The w is how much shade there is.
}
view;

vec4 floats(int index) { return uintBitsToFloat(texelFetch(table, index)); }

// Precise, so that neighbours get the same bits for the end that they share.
vec3 end_of(int ribbon, int end) {
    int at = ribbon + ribbon_ends + 2 * end;
    precise vec3 point = (floats(at).xyz - view.origin[0].xyz) + (floats(at + 1).xyz - view.origin[1].xyz);
    return point;
}

vec4 bernstein(float u) {
    float v = 1.0 - u;
    return vec4(v * v * v, 3.0 * v * v * u, 3.0 * v * u * u, u * u * u);
}
