#version 450
// A rectangle over the painted part of each block of a fill.
#include "fill_block.glsl"

layout(push_constant) uniform Target { vec2 clip_scale; }
target;

layout(location = 0) flat out uvec4 block; // Its corner, its first run, runs in a row, and colour.
layout(location = 1) flat out PaintValues paint;

void main() {
    int index = gl_VertexIndex >> 2;
    block = texelFetch(tables, 2 * index);
    uvec4 more = texelFetch(tables, 2 * index + 1); // Its size, its place in the grid, and its paint.

    // With no runs, all of it is painted.
    ivec2 low = ivec2(0);
    ivec2 high = unpack_pair(more.x);
    uvec2 painted = texelFetch(grid, int(more.y)).xy;
    if (paint_kind != paint_stamp && block.z != 0u) {
        low = max(findLSB(painted), 0);
        high = min(findMSB(painted) + 1, high);
    }
    ivec2 position = unpack_pair(block.x) + mix(low, high, notEqual(gl_VertexIndex & ivec2(1, 2), ivec2(0)));
    gl_Position = vec4(vec2(position) * target.clip_scale - 1.0, 0.0, 1.0);

    if (paint_kind != paint_solid && paint_kind != paint_stamp) {
        int at = int(more.z);
        paint = PaintValues(uintBitsToFloat(texelFetch(tables, at)), uintBitsToFloat(texelFetch(tables, at + 1)),
                            uintBitsToFloat(texelFetch(tables, at + 2)), texelFetch(tables, at + 3));
    }
}
