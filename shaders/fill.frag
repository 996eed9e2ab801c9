#version 450
// Looks up a pixel's coverage in its run, and paints it.
#include "paints.glsl"

layout(binding = 2) uniform usamplerBuffer edge_pixels;

layout(location = 0) flat in uvec4 block;
layout(location = 1) flat in PaintValues paint;

layout(location = 0) out vec4 result;

float coverage_in_run(ivec2 pixel) {
    // Helpers beside the block only need to stay within the buffers.
    uvec2 run = texelFetch(grid, int(block.y) + max(pixel.y, 0) * int(block.z)).xy;
    uint so_far = run.x << (run_length - 1 - pixel.x & run_length - 1);
    uint edge = texelFetch(edge_pixels, int(run.y >> 8) + max(bitCount(so_far) - 1, 0)).x;
    uint level = so_far == 0u ? run.y : int(so_far) < 0 ? edge : edge >> 8;
    return block.z == 0u ? 1.0 : float(int(level & 255u)) * (1.0 / 255.0);
}

float coverage_in_stamp(ivec2 pixel) {
    vec4 corners = texelFetch(texels, unpack_pair(block.y) + pixel * stamp_scale, 0);
    vec2 share = vec2(unpack_pair(block.z)) * (1.0 / 65535.0);
    vec2 between = mix(corners.xy, corners.zw, share.y);
    return mix(between.x, between.y, share.x);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - unpack_pair(block.x);
    bool is_stamp = paint_kind == paint_stamp;
    vec4 color = unpack_color(block.w);
    result = (paint_kind == paint_solid || is_stamp ? vec4(color.rgb, 1.0) : paint_at(paint, gl_FragCoord.xy)) *
             (color.a * (is_stamp ? coverage_in_stamp(pixel) : coverage_in_run(pixel)));
}
