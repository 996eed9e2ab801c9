// Unpacking words.

// unpackUnorm4x8 divides, and lavapipe keeps the divisions.
vec4 unpack_color(uint color) { return vec4(ivec4(uvec4(color) >> uvec4(0, 8, 16, 24) & 255u)) * (1.0 / 255.0); }

ivec2 unpack_pair(uint pair) { return ivec2(pair & 65535u, pair >> 16); }

bool has(uint flags, int flag) { return (flags & uint(flag)) != 0u; }
