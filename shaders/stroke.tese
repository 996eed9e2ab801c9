#version 450
// Cuts a patch into steps and lays a rectangle over every pixel that each can touch.
#include "capture.glsl"
#include "common.glsl"
#include "patch.glsl"
#include "step.glsl"

layout(quads, equal_spacing, cw) in;

layout(location = 0) in Patch leveled[];
layout(location = 0) flat out Step emitted;

const float quarter_pi = 0.785398163;

struct End {
    vec2 point; // In pixels.
    vec2 tangent;
    vec2 velocity; // The hodograph.
    float radius;
    float reach; // How far the stroke goes on past the end, in radii.
    bool is_round;
    uint color;
};

Patch piece;
uint flags;

vec2 hodograph(float u, float v) {
    vec2 middle = piece.first_legs.zw;
    precise vec2 value = piece.first_legs.xy * ((1.0 - u) * (1.0 - v)) + middle * (u * (1.0 - v) + v * (1.0 - u)) +
                         piece.last_leg_and_axis.xy * (u * v);
    return value;
}

// Precise throughout, because two steps must get the same bits for the end that they share.
End end_at(uint index, uint steps) {
    precise float t = index == steps ? 1.0 : float(index) / float(steps);
    End end;
    end.velocity = hodograph(t, t);
    precise vec2 travelled = (piece.first_legs.xy + hodograph(0.0, t) + end.velocity) * t;
    precise vec2 point = piece.ends.xy + pen_to_pixels(piece.last_leg_and_axis.zw, travelled);
    end.point = point;
    end.tangent = normalize(end.velocity);
    end.radius = mix(piece.radii_and_reaches.x, piece.radii_and_reaches.y, t);
    end.reach = 0.0;
    end.color = general_pens ? packUnorm4x8(mix(unpackUnorm4x8(piece.paint.x), unpackUnorm4x8(piece.paint.y), t))
                             : piece.paint.x;

    // A disc about this point stays inside the stroke unless a flat end is within its diameter.
    vec2 remaining = piece.first_legs.xy + piece.first_legs.zw + piece.last_leg_and_axis.xy - travelled;
    float clearance = has(flags, flag_ribbed) ? 3e38 : 4.0 * end.radius * end.radius;
    end.is_round = (has(flags, flag_round_start) || dot(travelled, travelled) > clearance) &&
                   (has(flags, flag_round_end) || dot(remaining, remaining) > clearance);
    if (index == 0u) {
        end.tangent = piece.ribs.xy;
        end.reach = piece.radii_and_reaches.z;
        end.is_round = has(flags, flag_round_start);
    } else if (index == steps) {
        end.point = piece.ends.zw;
        end.tangent = piece.ribs.zw;
        end.reach = piece.radii_and_reaches.w;
        end.is_round = has(flags, flag_round_end);
    }
    return end;
}

// `outwards` is -1 at the start and 1 at the end.
vec3 rib_line(End end, float outwards, bool thin) {
    float push = end.reach * end.radius;
    if (end.is_round) {
        push = thin ? push * quarter_pi : 1e9;
    }
    vec2 normal = pen_normal_to_pixels(piece.last_leg_and_axis.zw, end.tangent);
    precise float offset = normal.x * end.point.x + normal.y * end.point.y;
    return vec3(normal, -offset - (has(flags, flag_ribbed) ? 0.0 : outwards * push)) / span_of_pixel(normal);
}

// A corner of the rectangle, along the chord, that holds the swept area and half a pixel around it.
vec2 corner_position(End start, End end, vec2 first_leg, vec2 middle_leg, vec2 chord, bvec2 corner) {
    vec2 axis = piece.last_leg_and_axis.zw;
    vec2 along = normalize(chord);
    vec2 across = perpendicular(along);
    float radius = max(start.radius, end.radius);

    // A rib leans by the sine of its angle to the chord, and no tangent leans more than a leg.
    float middle_lean = abs(dot(across, middle_leg)) * inversesqrt(max(dot(middle_leg, middle_leg), 1e-30));
    vec2 reaches = vec2(start.reach, end.reach);
    vec2 leans = abs(vec2(dot(across, start.tangent), dot(across, end.tangent)));
    leans = radius * min(max(leans + reaches, middle_lean), max(reaches, 1.0));
    float span = dot(along, chord);
    float x = corner.x ? max(span + leans.y, leans.x) : min(-leans.x, span - leans.y);

    // A handle at height h lifts the curve by at most 4h/9, and two together by at most 3/4 of the higher.
    float side = corner.y ? 1.0 : -1.0;
    vec2 heights = max(side * vec2(dot(across, first_leg), dot(across, first_leg + middle_leg)), 0.0);
    float y = radius + min(0.75 * max(heights.x, heights.y), 4.0 / 9.0 * (heights.x + heights.y));

    x += (corner.x ? 1.0 : -1.0) * 0.5 * span_of_pixel(pen_normal_to_pixels(axis, along));
    y += 0.5 * span_of_pixel(pen_normal_to_pixels(axis, across));
    return start.point + pen_to_pixels(axis, along * x + across * (side * y));
}

void emit_facets(End start, End end, vec2 chord, inout uint step_flags) {
    float turn = cross2(start.tangent, end.tangent);
    float inwards = turn < 0.0 ? -1.0 : 1.0;
    // Whether each rib reaches the other's line. If only one does, the step ends where they cross.
    bvec2 reaches =
        lessThan(vec2(dot(chord, end.tangent), dot(chord, start.tangent)), abs(turn) * vec2(start.radius, end.radius));
    if (has(flags, flag_faceted)) {
        step_flags |= any(reaches) ? uint(flag_inner_edge_inverted) : 0u;
        step_flags &= all(reaches) ? ~0u : ~uint(flag_both_sheets);
    }
    vec2 start_rib = perpendicular(start.tangent) * (inwards * start.radius);
    vec2 swing = perpendicular(end.tangent) * (inwards * end.radius) - start_rib;
    vec2 inner = perpendicular(chord + swing) * (any(reaches) ? -inwards : inwards) + 1e-20;
    vec2 outer = perpendicular(chord - swing) * inwards + 1e-20;
    emitted.facet_normals = vec4(inner, outer);
    emitted.axis_and_facet_offsets = vec4(piece.last_leg_and_axis.zw, dot(inner, start_rib), -dot(outer, start_rib));
}

// Progress along the chord is fitted by x = t + k t (1 - t), exact at t = 1/2. With a = (1 + k) / 2k its inverse is
// t = a - sign(k) sqrt(a^2 - x/k), for which k must stay clear of zero.
vec4 first_guess(vec2 first_minus_last_leg, vec2 chord) {
    vec2 progress = chord / dot(chord, chord);
    float k = 1.5 * dot(first_minus_last_leg, progress);
    k = (k < 0.0 ? -1.0 : 1.0) * clamp(abs(k), 0.005, 0.999);
    float a = (1.0 + k) / (2.0 * k);
    return vec4(-progress / k, a * a, a);
}

void main() {
    piece = leveled[0];
    flags = piece.paint.z >> path_bits;
    uint steps = piece.paint.w;

    // Steps overlap and carry flat data, so they cannot share vertices. Each takes three columns of the grid: the
    // outer two collapse onto opposite corners, which leaves the triangles between steps without area, and the middle
    // one holds the other two corners. A lone step is the quad itself.
    uint column = uint(gl_TessCoord.x * float(steps * columns_per_step - 1u) + 0.5);
    uint index = uint((float(column) + 0.5) / float(columns_per_step));
    column -= index * columns_per_step;
    bool upper = gl_TessCoord.y > 0.75;
    bvec2 corner = steps == 1u ? bvec2(column != 0u, upper) : column == 1u ? bvec2(!upper, upper) : bvec2(column == 2u);

    End start = end_at(index, steps);
    End end = end_at(index + 1u, steps);
    float dt = 1.0 / float(steps);
    vec2 first_leg = start.velocity * dt;
    vec2 middle_leg = hodograph(float(index) * dt, float(index + 1u) * dt) * dt;
    vec2 last_leg = end.velocity * dt;
    vec2 chord = first_leg + middle_leg + last_leg;

    vec2 position = corner_position(start, end, first_leg, middle_leg, chord, corner);
    gl_Position = vec4((position - view.size / 2.0) * view.clip_scale, 0.5, 1.0);

    bool thin = start.radius < float(least_round_width_in_eighths) / 16.0;
    uint step_flags = flags & uint(flag_both_sheets | flag_many_colors | flag_faceted | flag_dashed);
    step_flags |= start.is_round && !thin ? uint(flag_round_start) : 0u;
    step_flags |= end.is_round && !thin ? uint(flag_round_end) : 0u;
    if (general_pens) {
        emit_facets(start, end, chord, step_flags);
    }
    uint number = bitfieldExtract(piece.paint.z, 0, path_bits);

    // A pivot too small to be round is cut straight across.
    if (thin && has(flags, flag_ribbed) && start.is_round && end.is_round) {
        first_leg = middle_leg = last_leg = chord / 3.0;
    }
    emitted.origin_and_c1 = vec4(start.point, 3.0 * first_leg);
    emitted.c2_and_c3 = vec4(3.0 * (middle_leg - first_leg), first_leg - 2.0 * middle_leg + last_leg);
    emitted.start_rib_and_radius = vec4(rib_line(start, -1.0, thin), start.radius);
    emitted.end_rib_and_growth = vec4(rib_line(end, 1.0, thin), end.radius - start.radius);
    emitted.guess = first_guess(first_leg - last_leg, chord);
    emitted.paint = uvec4(start.color, end.color, number, step_flags | index << step_index_shift);

#if defined(CAPTURE_BY_STORES) || defined(CAPTURE_BY_FEEDBACK)
    End side = corner.x ? end : start;
    curvet_capture(uvec4(number, index, steps, uint(corner.x) + 2u * uint(corner.y)),
                   vec4(gl_Position.xy / view.clip_scale + view.size / 2.0, side.point),
                   vec3(pen_to_pixels(piece.last_leg_and_axis.zw, perpendicular(side.tangent)) * side.radius, 0.0));
#endif
}
