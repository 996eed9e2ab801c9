#version 450
// Looks up a pixel's coverage in its run, and paints it.
#include "paints.glsl"

layout(binding = 2) uniform usamplerBuffer edge_pixels;

layout(location = 0) flat in uvec4 block;
layout(location = 1) flat in PaintValues paint;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - unpack_pair(block.x);
    // Helpers beside the block only need to stay within the buffers.
    uvec2 run = texelFetch(grid, int(block.y) + max(pixel.y, 0) * int(block.z)).xy;
    uint so_far = run.x << (run_length - 1 - pixel.x & run_length - 1);
    uint edge = texelFetch(edge_pixels, int(run.y >> 8) + max(bitCount(so_far) - 1, 0)).x;
    uint level = so_far == 0u ? run.y : int(so_far) < 0 ? edge : edge >> 8;
    float coverage = block.z == 0u ? 1.0 : float(int(level & 255u)) * (1.0 / 255.0);

    vec4 color = unpack_color(block.w);
    result =
        (paint_kind == paint_solid ? vec4(color.rgb, 1.0) : paint_at(paint, gl_FragCoord.xy)) * (color.a * coverage);
}
