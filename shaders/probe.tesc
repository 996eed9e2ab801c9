#version 450
// Sets the levels that it is given: the first control point holds the outer ones, and the second the inner ones and the
// patch's number.
layout(vertices = 1) out;

void main() {
    for (int edge = 0; edge < 4; ++edge) {
        gl_TessLevelOuter[edge] = gl_in[0].gl_Position[edge];
    }
    gl_TessLevelInner[0] = gl_in[1].gl_Position.x;
    gl_TessLevelInner[1] = gl_in[1].gl_Position.y;
    gl_out[gl_InvocationID].gl_Position = gl_in[1].gl_Position;
}
