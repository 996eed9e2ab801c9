// What every stage of a stroke shares.
#include "bits.glsl"
#include "interface.h"

// Some stroke in the scene changes width or colour, or has a pen that is not round on screen.
layout(constant_id = 0) const bool general_pens = true;

layout(push_constant) uniform View {
    vec2 rotation; // Cosine and sine. With the zoom and shift, it takes the prepared geometry to pixels.
    vec2 shift;
    vec2 size;       // Of the picture.
    vec2 clip_scale; // From pixels to clip space, about the centre of the picture.
    float zoom;
    uint resolving; // Which of its two draws a path is in, where barriers order fragments.
}
view;

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

vec2 perpendicular(vec2 v) { return vec2(-v.y, v.x); }

// Strokes are measured in pen space, where the pen is round and areas are as on screen. `axis` is where its x axis
// lands in pixels; its y axis is perpendicular to that and shorter by as much as that is longer.
vec2 pen_to_pixels(vec2 axis, vec2 v) {
    return general_pens ? axis * v.x + perpendicular(axis) * (v.y / dot(axis, axis)) : v;
}

vec2 pixels_to_pen(vec2 axis, vec2 v) {
    return general_pens ? vec2(dot(axis, v) / dot(axis, axis), cross2(axis, v)) : v;
}

// The gradient, in pixels, of a function whose gradient in pen space is `normal`.
vec2 pen_normal_to_pixels(vec2 axis, vec2 normal) {
    return general_pens ? axis * (normal.x / dot(axis, axis)) + perpendicular(axis) * normal.y : normal;
}

// How much such a function changes across a pixel.
float span_of_pixel(vec2 gradient) { return abs(gradient.x) + abs(gradient.y); }
