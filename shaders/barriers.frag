#version 450
// For a device that cannot order fragments. Each path is drawn twice, with a barrier after each draw: first to gather
// its coverage with atomics and elect one fragment a pixel, then for that fragment to blend and clean up.
#include "coverage.glsl"

layout(binding = binding_color, rgba8) uniform coherent image2D colors;
layout(binding = binding_state, r32ui) uniform coherent uimage2DArray states;

const int layer_low_mask = 0;
const int layer_high_mask = 1;
const int layer_best_step = 2; // The most samples that one step has, above that step's area.
const int layer_elected = 3;

ivec3 texel(int layer) { return ivec3(gl_FragCoord.xy, layer); }

uint take(int layer) { return imageAtomicExchange(states, texel(layer), 0u); }

void main() {
    Fragment fragment = shade_step();
    if (fragment.coverage.area <= 0.0) {
        return;
    }
    // The elected fragment gives the colour: the earliest that covers half the pixel, or else the earliest.
    uint order = current.paint.z << 5 | current.paint.w >> step_index_shift;
    uint ballot = (fragment.coverage.area >= 0.5 ? 1u << 31 : 1u << 30) - order;

    if (view.resolving == 0u) {
        imageAtomicOr(states, texel(layer_low_mask), fragment.coverage.mask.x);
        imageAtomicOr(states, texel(layer_high_mask), fragment.coverage.mask.y);
        imageAtomicMax(states, texel(layer_best_step),
                       uint(count_samples(fragment.coverage.mask)) << 16 | uint(fragment.coverage.area * 65535.0));
        imageAtomicMax(states, texel(layer_elected), ballot);
    } else if (imageAtomicCompSwap(states, texel(layer_elected), ballot, 0u) == ballot) {
        int samples = count_samples(uvec2(take(layer_low_mask), take(layer_high_mask)));
        uint best = take(layer_best_step);
        float coverage = path_coverage(float(best & 65535u) / 65535.0, int(best >> 16), samples);
        vec4 color = imageLoad(colors, ivec2(gl_FragCoord.xy));
        imageStore(colors, ivec2(gl_FragCoord.xy), color + added_behind(color, fragment.color) * coverage);
    }
}
