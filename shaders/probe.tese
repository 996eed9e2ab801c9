#version 450
// Captures what the tessellator makes. MODE is defined as its domain, spacing, winding and so on.
#include "capture.glsl"

layout(MODE) in;

void main() {
    gl_Position = vec4(gl_TessCoord, 1.0);
    curvet_capture(uvec4(gl_in[0].gl_Position.z, gl_PrimitiveID, 0, 0), vec4(gl_TessCoord, 0.0), vec3(0.0));
}
