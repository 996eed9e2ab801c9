#version 450
// Flattens a Bézier segment for this view, and files each line's crossings of pixels.
#include "fill.glsl"

layout(binding = 3) readonly buffer Segments { vec4 segments[]; };

Area area;
uint next_crossing;
uint end_of_crossings;

void file_crossing(ivec2 pixel, vec4 ends, bool goes_up) {
    uvec4 bytes = uvec4(ivec4(clamp(ends, 0.0, unit) + 0.5));
    uint run = area.first_run + uint(pixel.y * area.runs_per_row + (pixel.x >> findLSB(run_length)));
    uint link = atomicExchange(grid[run].x, next_crossing);
    crossings[next_crossing] = uvec2(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24,
                                     link | uint(pixel.x & (run_length - 1)) << link_bits | (goes_up ? 1u << 31 : 0u));
    next_crossing += chunk_size;
}

// Always from the top, so that a line and its reverse cancel. All that is left of the area counts as column -1, and is
// pressed against the area's left side.
void cross_pixels(vec2 from, vec2 to) {
    bool goes_up = to.y < from.y;
    vec2 top = goes_up ? to : from;
    vec2 bottom = goes_up ? from : to;
    float y = max(top.y, 0.0);
    float last_y = min(bottom.y, float(area.size.y) * unit);
    vec2 along = bottom - top;
    vec2 slopes = along / (along.yx + 1e-20);
    bool rightwards = along.x > 0.0;
    float x = top.x + (y - top.y) * slopes.x;
    ivec2 pixel = ivec2(floor((vec2(x, y) + 0.5) * (1.0 / unit)));
    pixel.x = clamp(pixel.x, -1, area.size.x);

    bool more = y < last_y;
    do {
        vec2 corner = vec2(pixel) * unit;
        float next_y = min(corner.y + unit, last_y);
        float next_x = top.x + (next_y - top.y) * slopes.x;
        float side = rightwards ? corner.x + unit : corner.x;
        bool leaves_by_side = rightwards ? next_x > side && pixel.x < area.size.x : next_x < side && pixel.x >= 0;
        if (leaves_by_side) {
            next_y = clamp(floor(top.y + (side - top.x) * slopes.y + 0.5), y, next_y);
            next_x = side;
        }
        if (more && next_y > y && pixel.x < area.size.x && next_crossing < end_of_crossings) {
            corner.x = max(corner.x, 0.0);
            file_crossing(ivec2(max(pixel.x, 0), pixel.y), vec4(x, y, next_x, next_y) - corner.xyxy, goes_up);
        }
        pixel += leaves_by_side ? ivec2(rightwards ? 1 : -1, 0) : ivec2(0, 1);
        x = next_x;
        y = next_y;
        more = more && y < last_y;
    } while (more);
}

// Precise, because neighbours must get the same bits for the point that they share.
vec4 place_pair(vec4 pair, vec4 placement) {
    precise vec4 placed = pair * placement.x + vec4(-pair.y, pair.x, -pair.w, pair.z) * placement.y + placement.zwzw;
    return placed;
}

void main() {
    uint job_index = gl_GlobalInvocationID.x / chunk_size;
    uint lane = gl_GlobalInvocationID.x % chunk_size;
    uvec4 job = texelFetch(tables, int(work.first + min(job_index, work.count - 1u)));
    // A job is a chunk, or the one line that stands for a chain of segments left of the area.
    bool is_chain = job.y >= 1u << 31;
    uint count = job.y & link_mask;
    if (job_index >= work.count || lane >= (is_chain ? 1u : count)) {
        return;
    }
    uint area_index = job.z & 65535u;
    area = load_area(area_index);
    next_crossing = job.w + lane;
    end_of_crossings = job.w + (job.z >> 16) * chunk_size;

    vec4 placement = uintBitsToFloat(texelFetch(tables, int(area_index) * 2 + 1));
    vec4 head = place_pair(segments[2u * (job.x + lane)], placement);
    vec4 tail = place_pair(segments[2u * (job.x + (is_chain ? count - 1u : lane)) + 1u], placement);
    vec2 first_bend = head.xy - 2.0 * head.zw + tail.xy;
    vec2 last_bend = head.zw - 2.0 * tail.xy + tail.zw;

    // By Wang's formula the lines are within 0.04 px of the curve. The half makes sure that a lone one is far closer.
    float bend = sqrt(max(dot(first_bend, first_bend), dot(last_bend, last_bend)));
    float lines = is_chain ? 1.0 : ceil(sqrt(bend * float(lines_per_bend)) + 0.5);

    // A chord cuts off the area |C''| dt^2 / 12 for each unit of its length. The inner points move out to make up for
    // it, which leaves a quarter of the error, and none on average.
    float dt = 1.0 / lines;
    float push = 0.5 * dt / max(lines - 1.0, 1.0);
    vec2 c0 = head.xy - first_bend * push;
    vec2 c1 = 3.0 * (head.zw - head.xy) - (last_bend - first_bend) * push;
    vec2 c2 = 3.0 * first_bend;
    vec2 c3 = last_bend - first_bend;

    vec2 from = roundEven(head.xy * unit);
    float line = 1.0;
    do {
        float t = line * dt;
        vec2 to = roundEven((line == lines ? tail.zw : c0 + (c1 + (c2 + c3 * t) * t) * t) * unit);
        cross_pixels(from, to);
        from = to;
    } while (++line <= lines);
}
