#version 450
// Picks a ribbon's levels from how near it is. Those of an end depend on nothing else, so neighbours agree on them.
#include "ribbon.glsl"

layout(vertices = 1) out;

layout(location = 0) in int ribbon_in[];
layout(location = 0) out int ribbon_out[];

const float tolerance = 0.1; // In pixels, of which several make one of the picture.
const float widest_cell = 128.0;

float depth_of(vec3 point) {
    precise float depth = (view.to_clip * vec4(point, 1.0)).w;
    return depth;
}

float scale_at(float depth) { return view.origin[0].w / max(depth, view.origin[1].w); }

void main() {
    int ribbon = ribbon_in[0];
    ribbon_out[gl_InvocationID] = ribbon;
    vec2 depths = vec2(depth_of(end_of(ribbon, 0)), depth_of(end_of(ribbon, 1)));
    vec2 widths = (floats(ribbon + ribbon_edges + 1) - floats(ribbon + ribbon_edges)).xw;
    precise vec2 wanted = widths * vec2(scale_at(depths.x), scale_at(depths.y)) / widest_cell;
    vec2 at_ends = clamp(ceil(wanted), 1.0, float(max_ribbon_rows));
    float rows = max(max(at_ends.x, at_ends.y), 2.0);

    // A chord sags by |P''| du^2 / 8, and a triangle leaves a twisted cell by |P_uv| du dv / 4.
    float bend = floats(ribbon + ribbon_ends).w;
    float twist = floats(ribbon + ribbon_ends + 1).w;
    float bulge = floats(ribbon + ribbon_ends + 2).w * length(transpose(view.to_clip)[3].xyz);
    float scale = scale_at(min(depths.x, depths.y) - bulge) / tolerance;
    float columns = clamp(ceil(max(sqrt(bend * scale / 8.0), twist * scale / (8.0 * rows))), 1.0, 64.0);

    gl_TessLevelOuter = float[](at_ends.x, columns, at_ends.y, columns);
    gl_TessLevelInner = float[](columns, columns == 1.0 && at_ends == vec2(1.0) ? 1.0 : rows);
}
