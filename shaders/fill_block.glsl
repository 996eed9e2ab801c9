// A block of a fill on its way to the fragment shader. See gpu/fill_pass.cpp.
#include "bits.glsl"
#include "interface.h"

layout(constant_id = 0) const int paint_kind = paint_solid;

// Blocks, paints and gradient stops.
layout(binding = 0) uniform usamplerBuffer tables;
layout(binding = 1) uniform usamplerBuffer grid;

struct PaintValues {
    vec4 linear; // With the shift, it takes pixels to the paint's own coordinates.
    vec4 shift_and_size;
    vec4 circles; // How a radial gradient's centre moves, its first radius, and how that grows; or a footprint.
    uvec4 words;  // The spread, and a gradient's first stop and count of stops.
};
