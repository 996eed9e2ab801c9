#version 450
// Places a patch in the view.
#include "common.glsl"
#include "patch.glsl"

// Patches carry their own index instead of their path's number. gl_PrimitiveID would not do: it restarts with each
// draw, and lavapipe 22 gets it wrong after 4,096 control points.
layout(constant_id = 1) const bool number_patches = false;

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 first_legs;
layout(location = 2) in vec4 last_leg_and_axis;
layout(location = 3) in vec4 ribs;
layout(location = 4) in vec4 radii_and_reaches;
layout(location = 5) in uvec4 paint;

layout(location = 0) out Patch placed;

// Pivots and specks still need directions, so legs are never shorter than this many pixels.
const float least_leg = 1e-4;

// Precise, because neighbours must get the same bits for the point that they share.
vec4 rotate_pair(vec4 pair) {
    precise vec4 rotated = pair * view.rotation.x + vec4(-pair.y, pair.x, -pair.w, pair.z) * view.rotation.y;
    return rotated;
}

// A round pen's space is the screen's, so its contents turn. Any other keeps them, and its axis turns.
vec4 in_pen_space(vec4 pair) { return general_pens ? pair : rotate_pair(pair); }

void main() {
    precise vec4 pixels = rotate_pair(ends) * view.zoom + view.shift.xyxy;
    placed.ends = pixels;

    vec2 longest = max(max(abs(first_legs.xy), abs(first_legs.zw)), abs(last_leg_and_axis.xy));
    float leg_scale = max(view.zoom, least_leg / (max(longest.x, longest.y) * length(last_leg_and_axis.zw)));
    placed.first_legs = in_pen_space(first_legs) * leg_scale;
    placed.last_leg_and_axis = vec4(in_pen_space(last_leg_and_axis).xy * leg_scale, rotate_pair(last_leg_and_axis).zw);
    placed.ribs = in_pen_space(ribs);

    float radius_scale = has(paint.z >> path_bits, flag_hairline) ? 1.0 : view.zoom;
    placed.radii_and_reaches = vec4(radii_and_reaches.xy * radius_scale, radii_and_reaches.zw);
    placed.paint = paint;
    if (number_patches) {
        placed.paint.z = bitfieldInsert(paint.z, uint(gl_VertexIndex), 0, path_bits);
    }
}
