// What the two compute stages of a fill share.
//
// A fill is worked out over an area of pixels, whose rows are cut into runs and whose runs are stacked into square
// blocks. The first stage cuts the outline into crossings, one for each pixel that a line passes, and links each into
// its run's list. The second goes along each row and turns the crossings into coverage. So the work follows the length
// of the outline and not the size of the fill.
#include "bits.glsl"
#include "interface.h"

layout(local_size_x = group_size) in;

// Areas, jobs and rows. See gpu/fill_plan.hpp.
layout(binding = 0) uniform usamplerBuffer tables;

// For each area: a count of its edge pixels; for each block, masks of its painted columns and rows; and its runs. A
// run is first the head of its list. Then it is a mask of its edge pixels, and the place of the first of them above
// the coverage that comes before it.
layout(binding = 1) buffer Grid { uvec2 grid[]; };

// The top and bottom points within the pixel, a byte for each coordinate. Then the next crossing in the list, or 0,
// below the pixel's place in the run and whether the line goes up.
layout(binding = 2) buffer Crossings { uvec2 crossings[]; };

const int link_bits = 24;
const uint link_mask = (1u << link_bits) - 1u;

// Points are whole numbers of these parts of a pixel, so that the heights of crossings add up exactly.
const float unit = 255.0;

layout(push_constant) uniform Work {
    uint first; // In the tables.
    uint count;
}
work;

struct Area {
    ivec2 size;
    int runs_per_row;
    uint counter; // In the grid.
    uint first_block;
    uint first_run;
    uint first_edge_pixel;
    uint flags;
};

Area load_area(uint index) {
    uvec4 words = texelFetch(tables, int(index) * 2);
    Area area;
    area.size = unpack_pair(words.x);
    ivec2 blocks = (area.size + run_length - 1) >> findLSB(run_length);
    area.runs_per_row = blocks.x;
    area.counter = words.y;
    area.first_block = words.y + 1u;
    area.first_run = area.first_block + uint(blocks.x * blocks.y);
    area.first_edge_pixel = words.z;
    area.flags = words.w;
    return area;
}
