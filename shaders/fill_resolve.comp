#version 450
#extension GL_EXT_control_flow_attributes : require
// Goes along a row of a fill, and gives each pixel that has crossings its coverage and that of the pixels after it.
#include "fill.glsl"
#include "windings.glsl"

layout(binding = 3) writeonly buffer EdgePixels { uint edge_pixels[]; };

// The samples to the right of a line. See gpu/mask_table.hpp.
layout(binding = 4) uniform usamplerBuffer edge_masks;

// The lists of the pixels in the current run.
uint heads[run_length];

// Moves the run's crossings into a list for each pixel, and returns the mask of the pixels that have any.
uint sort_run(uint crossing) {
    uint touched = 0u;
    if (crossing != 0u) {
        do {
            uint word = crossings[crossing].y;
            uint x = word >> link_bits & uint(run_length - 1);
            uint earlier = (touched >> x & 1u) != 0u ? heads[x] : 0u;
            crossings[crossing].y = word & ~link_mask | earlier;
            heads[x] = crossing;
            touched |= 1u << x;
            crossing = word & link_mask;
        } while (crossing != 0u);
    }
    return touched;
}

uint samples_above(float y) {
    uint count = uint(int(y * (32.0 / unit) + 0.5));
    return (1u << (count >> 1) << (count - (count >> 1))) - 1u;
}

uint samples_right_of(vec4 ends) {
    vec2 along = ends.zw - ends.xy;
    float half_turn = float(edge_directions / 2);
    float direction = roundEven(half_turn * along.x / (abs(along.x) + along.y));
    vec2 normal = vec2(1.0 - abs(direction) / half_turn, -direction / half_turn);
    float offset = dot(normal, (ends.xy + ends.zw) * (0.5 / unit) - 0.5);
    int column = int((offset + 0.5) * float(edge_offsets - 1) + 0.5);
    return texelFetch(edge_masks, int(direction + half_turn) * edge_offsets + column).x;
}

// What the row has come to: on the left side of a pixel, and within the pixel so far.
struct Sweep {
    Windings side;
    float height; // The sum of the crossings' signed heights.
    Windings pixel;
    float area_missed; // Twice the signed area between the pixel's left side and its crossings.
    uint after;        // The coverage from the last edge pixel on.
};

void take_crossing(inout Sweep sweep, uvec2 crossing) {
    vec4 ends = vec4(ivec4(uvec4(crossing.x) >> uvec4(0, 8, 16, 24) & 255u));
    uint negative = uint(int(crossing.y) >> 31);
    float height = negative != 0u ? ends.y - ends.w : ends.w - ends.y;
    sweep.height += height;
    sweep.area_missed += height * (ends.x + ends.z);
    uint rows = samples_above(ends.y) ^ samples_above(ends.w);
    wind(sweep.side, rows, negative);
    wind(sweep.pixel, rows & samples_right_of(ends), negative);
}

// Returns the mask of the run's pixels that are painted.
uint resolve_run(inout Sweep sweep, uint touched, uint slot, uint flags) {
    uint painted = sweep.after != 0u ? ~0u : 0u;
    uint crossing = 0u;
    // One loop for pixels and their crossings, so that rows side by side keep in step.
    if (touched != 0u) {
        do {
            uint pixel = touched & -touched;
            uvec2 words = crossings[crossing != 0u ? crossing : heads[findLSB(touched)]];
            take_crossing(sweep, words);
            crossing = words.y & link_mask;
            if (crossing == 0u) {
                float mean = sweep.height * (1.0 / unit);
                uint here = coverage(sweep.pixel, mean - sweep.area_missed * (0.5 / (unit * unit)), flags);
                sweep.after = coverage(sweep.side, mean, flags);
                edge_pixels[slot++] = here | sweep.after << 8;
                painted = painted & (pixel - 1u) | (sweep.after != 0u ? -pixel : pixel);
                sweep.pixel = sweep.side;
                sweep.area_missed = 0.0;
                touched ^= pixel;
            }
        } while (touched != 0u);
    }
    return painted;
}

void main() {
    uint group = gl_GlobalInvocationID.x / chunk_size;
    uvec2 rows = texelFetch(tables, int(work.first + min(group, work.count - 1u))).xy;
    Area area = load_area(rows.x);
    uint y = rows.y + gl_GlobalInvocationID.x % chunk_size;
    if (group >= work.count || y >= uint(area.size.y)) {
        return;
    }
    Sweep sweep = Sweep(no_windings(), 0.0, no_windings(), 0.0, 0u);
    uint run = area.first_run + y * uint(area.runs_per_row);
    uint block = area.first_block + y / run_length * uint(area.runs_per_row);
    uint end = run + uint(area.runs_per_row);
    do {
        uint touched = sort_run(grid[run].x);
        uint slot = area.first_edge_pixel;
        if (touched != 0u) {
            slot += atomicAdd(grid[area.counter].x, uint(bitCount(touched)));
        }
        uint before = sweep.after;
        uint painted = resolve_run(sweep, touched, slot, area.flags);
        if (painted != 0u) {
            grid[run] = uvec2(touched, slot << 8 | before);
            atomicOr(grid[block].x, painted);
            atomicOr(grid[block].y, 1u << y % run_length);
        }
        ++block;
    } while (++run < end);
}
