#version 450
// Writes depth where a pixel is already opaque, so that the depth test spares it the strokes behind.
#include "interface.h"

layout(binding = binding_color, input_attachment_index = 0) uniform subpassInput color;

void main() {
    if (subpassLoad(color).a < 0.999) {
        discard;
    }
}
