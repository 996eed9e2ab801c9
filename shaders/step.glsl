// A step of a stroke, as the fragment shader gets it. Its curve is origin + c1 t + c2 t^2 + c3 t^3.
struct Step {
    vec4 origin_and_c1; // The origin is in pixels and the coefficients are in pen space.
    vec4 c2_and_c3;
    // A rib is a line in pixels: dot(xy, pixel) + z is the distance ahead of it, in units of the pixel's own extent.
    vec4 start_rib_and_radius;
    vec4 end_rib_and_growth; // The growth is the end radius minus the start radius.
    vec4 guess;              // With p from the origin in pen space, t is about w - sign(w) sqrt(dot(xy, p) + z).
    uvec4 paint;             // Start colour, end colour, path number, and flags with the step's index above them.
    // A faceted step is where dot(normal, p) < offset for its inner edge, and dot(normal, p) > offset for its outer.
    vec4 facet_normals;
    vec4 axis_and_facet_offsets;
};

const int step_index_shift = 9;
