#version 450
// Passes on a control point, for shaders under test.
layout(location = 0) in vec4 point;

void main() { gl_Position = point; }
