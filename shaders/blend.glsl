// Blends a path into a pixel once, however many of its steps arrive. They must arrive in order.
#include "coverage.glsl"

// The state holds the latest path to touch the pixel: its mask in xy, its number and coverage in z, and in w the
// colour before it.
void blend_step(Fragment fragment, inout vec4 color, inout uvec4 state) {
    uint path = current.paint.z;
    if ((state.z & ((1u << path_bits) - 1u)) != path) {
        state = uvec4(0u, 0u, path, packUnorm4x8(color));
    }
    float old_coverage = float(int(state.z >> path_bits)) * (1.0 / 255.0);
    uvec2 mask = state.xy | fragment.coverage.mask;
    bool holds_all = mask == fragment.coverage.mask;
    float coverage = old_coverage;
    if (holds_all || mask != state.xy) {
        coverage = max(coverage, path_coverage(fragment.coverage.area, count_samples(fragment.coverage.mask),
                                               count_samples(mask)));
    }

    // With one colour the pixel is made afresh, so that rounding cannot build up. With many, what earlier steps
    // painted stays, and this one adds only what it newly covers.
    vec4 before = unpack_color(state.w);
    vec4 change = added_behind(before, fragment.color);
    bool many_colors = general_pens && has(current.paint.w, flag_many_colors);
    color = many_colors ? color + change * (coverage - old_coverage) : before + change * coverage;
    state.xyz = uvec3(mask, path | uint(int(coverage * 255.0 + 0.5)) << path_bits);
}
