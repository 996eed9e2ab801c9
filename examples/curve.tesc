#version 450
// Each control point is (x, y, half-width, 1), in pixels.
layout(vertices = 4) out;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    if (gl_InvocationID == 0) {
        // Wang's formula: n even steps stay within 3M / 4n^2 of a cubic whose largest second difference is M.
        vec2 first = gl_in[0].gl_Position.xy - 2.0 * gl_in[1].gl_Position.xy + gl_in[2].gl_Position.xy;
        vec2 second = gl_in[1].gl_Position.xy - 2.0 * gl_in[2].gl_Position.xy + gl_in[3].gl_Position.xy;
        float steps = max(ceil(sqrt(0.75 * max(length(first), length(second)) / CURVET_TOLERANCE)), 1.0);
        gl_TessLevelOuter[0] = gl_TessLevelOuter[2] = gl_TessLevelInner[1] = 1.0;
        gl_TessLevelOuter[1] = gl_TessLevelOuter[3] = gl_TessLevelInner[0] = steps;
    }
}
