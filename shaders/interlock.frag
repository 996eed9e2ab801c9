#version 450
#extension GL_ARB_fragment_shader_interlock : require
// Ordering by VK_EXT_fragment_shader_interlock.
#include "blend.glsl"

layout(pixel_interlock_ordered) in;

layout(binding = binding_color, rgba8) uniform coherent image2D colors;
layout(binding = binding_state, rgba32ui) uniform coherent uimage2D states;

void main() {
    Fragment fragment = shade_step();
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    beginInvocationInterlockARB();
    if (fragment.coverage.area > 0.0) {
        vec4 color = imageLoad(colors, pixel);
        if (color.a < 1.0) {
            uvec4 state = imageLoad(states, pixel);
            blend_step(fragment, color, state);
            imageStore(colors, pixel, color);
            imageStore(states, pixel, state);
        }
    }
    endInvocationInterlockARB();
}
