// A step of a stroke, as the fragment shader gets it. Its curve is origin + c1 t + c2 t^2 + c3 t^3.
struct Step {
    vec4 origin_and_c1; // The origin is in pixels and the coefficients are in pen space.
    vec4 c2_and_c3;
    // A rib is a line in pixels: dot(xy, pixel) + z is the distance ahead of it, in units of the pixel's own extent.
    vec4 start_rib_and_radius;
    vec4 end_rib_and_lead; // The lead is 4 (x - 1/2), where x is how far along the chord the point at t = 1/2 is.
    uvec4 paint;           // Start colour, end colour, path number, and flags with the step's index above them.
    vec3 axis_and_growth;  // The growth is the end radius minus the start radius.
};

const int step_index_shift = 8;
