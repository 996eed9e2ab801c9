#version 450
// Drops a patch that is out of view, and otherwise picks its number of steps from the zoom.
#include "common.glsl"
#include "patch.glsl"

layout(vertices = 1) out;

layout(location = 0) in Patch placed[];
layout(location = 0) out Patch leveled[];

bool is_in_view(Patch piece) {
    vec2 axis = piece.last_leg_and_axis.zw;
    vec4 handles =
        piece.ends + vec4(pen_to_pixels(axis, piece.first_legs.xy), -pen_to_pixels(axis, piece.last_leg_and_axis.xy));
    vec4 low = min(piece.ends, handles);
    vec4 high = max(piece.ends, handles);
    vec2 largest = max(piece.radii_and_reaches.xz, piece.radii_and_reaches.yw);
    float margin = largest.x * (1.0 + largest.y) * (general_pens ? length(axis) : 1.0);
    return all(lessThan(min(low.xy, low.zw) - margin, view.size)) &&
           all(greaterThan(max(high.xy, high.zw) + margin, vec2(0.0)));
}

void main() {
    Patch piece = placed[gl_InvocationID];
    // Wang's formula: the error of n steps is that of one, which grows with the zoom, divided by n^2.
    float steps = clamp(ceil(sqrt(uintBitsToFloat(piece.paint.w) * view.zoom)), 1.0, float(max_steps));
    piece.paint.w = uint(steps);
    leveled[gl_InvocationID] = piece;

    // Whole numbers, because some devices keep levels as half floats.
    float along = steps == 1.0 ? 1.0 : steps * float(columns_per_step) - 1.0;
    float across = is_in_view(piece) ? 1.0 : 0.0;
    gl_TessLevelOuter[0] = across;
    gl_TessLevelOuter[1] = along;
    gl_TessLevelOuter[2] = across;
    gl_TessLevelOuter[3] = along;
    gl_TessLevelInner[0] = along;
    gl_TessLevelInner[1] = 1.0;
}
