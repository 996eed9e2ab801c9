// A patch on its way through the geometry stages: one piece of a cubic, placed in the view. See gpu/patch.hpp.
struct Patch {
    vec4 ends;       // Start and end, in pixels.
    vec4 first_legs; // The legs of the control polygon, in pen space.
    vec4 last_leg_and_axis;
    vec4 ribs; // Unit tangents at the start and end, shared exactly with the neighbours.
    vec4 radii_and_reaches;
    uvec4 paint; // Start colour, end colour, flags and number, and the bend or, after the control shader, the steps.
};
