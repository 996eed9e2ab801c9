#version 450
// Ordering by VK_EXT_rasterization_order_attachment_access.
#include "blend.glsl"

layout(early_fragment_tests) in;

layout(binding = binding_color, input_attachment_index = 0) uniform subpassInput old_color;
layout(binding = binding_state, input_attachment_index = 1) uniform usubpassInput old_state;

layout(location = 0) out vec4 new_color;
layout(location = 1) out uvec4 new_state;

void main() {
    // Read first, so that the wait for memory overlaps the arithmetic.
    vec4 color = subpassLoad(old_color);
    uvec4 state = subpassLoad(old_state);
    blend_step(shade_step(), color, state);
    new_color = color;
    new_state = state;
}
