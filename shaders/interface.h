// Constants that C++ and GLSL must agree on. It is valid in both.
#ifndef CURVET_SHADERS_INTERFACE_H
#define CURVET_SHADERS_INTERFACE_H

// A patch's flags. They sit above its path number.
const int path_bits = 24;
const int flag_round_start = 1; // Beyond this end, distance is measured from the end point.
const int flag_round_end = 2;
const int flag_ribbed = 4;      // Every rib cuts, round or not, and stays where it is.
const int flag_both_sheets = 8; // The area that crossed ribs sweep backwards counts too.
const int flag_hairline = 16;   // The radius is in pixels and ignores the zoom.
const int flag_many_colors = 32;
const int flag_faceted = 64; // A step's edges are the straight lines between the ends of its ribs.
const int flag_dashed = 128;
// Only steps have this. Of a faceted one whose ribs cross, it says that only the backward sheet ends at the inner edge.
const int flag_inner_edge_inverted = 256;

// A step takes three columns of the tessellator's grid, and every device has at least 65.
const int columns_per_step = 3;
const int max_steps = 21;

// In a stroke thinner than this, in eighths of a pixel, a disc is too small to be a half-plane within a pixel. Its
// round ends become square ones of the same area.
const int least_round_width_in_eighths = 9;

// The table of half-plane masks has a row for each direction and an entry for each count of samples.
const int sample_count = 64;
const int mask_directions = 128;

const int binding_masks = 0;
const int binding_color = 1;
const int binding_state = 2;

// Fills. See fill.glsl.
const int chunk_size = 8;      // Segments that are culled together, and rows that are resolved together.
const int run_length = 32;     // Pixels in a run, and runs in a block.
const int group_size = 64;     // Invocations in a workgroup.
const int lines_per_bend = 19; // A segment takes the square root of this times its second difference in lines.
const int edge_directions = 65;
const int edge_offsets = 65;
const int fill_flag_even_odd = 1;
const int fill_flag_crisp = 2;

const int paint_solid = 0;
const int paint_linear = 1;
const int paint_radial = 2;
const int paint_texture = 3;
const int paint_layer = 4;
const int paint_stamp = 5; // See gpu/stamps.hpp.
const int stamp_scale = 4;
const int max_footprint = 8; // The most texels along a side of a pixel.

// Where the parts of a ribbon lie among its texels. See gpu/ribbon_table.cpp.
const int ribbon_ends = 0;
const int ribbon_legs = 4;
const int ribbon_across = 6;
const int ribbon_edges = 10;
const int ribbon_bands = 12;
const int ribbon_texels = 13;
const int max_ribbon_rows = 16;

// What layer.frag does.
const int op_color = 0;
const int op_copy = 1;
const int op_alpha_mask = 2;
const int op_luminance_mask = 3;
const int op_to_linear = 4;
const int op_to_srgb = 5;
const int op_resample = 6;
const int op_blur = 7;
const int op_matrix = 8;
const int op_composite = 9;
const int op_arithmetic = 10;
const int op_blend = 11;
const int op_stamp_rows = 12;
const int op_stamp_columns = 13;

#endif
