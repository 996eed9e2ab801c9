#version 450
// A ribbon is one control point: its place in the table.
#include "interface.h"

layout(location = 0) out int ribbon;

void main() { ribbon = gl_VertexIndex * ribbon_texels; }
