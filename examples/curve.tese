#version 450
// A ribbon along the cubic.
layout(quads, equal_spacing) in;

// Where this vertex is meant to be: its t, and its side from -1 to 1.
layout(location = 0) out vec2 curve_coord;

void main() {
    float t = gl_TessCoord.x;
    float s = 1.0 - t;
    float side = 2.0 * gl_TessCoord.y - 1.0;
    vec3 p0 = gl_in[0].gl_Position.xyz;
    vec3 p1 = gl_in[1].gl_Position.xyz;
    vec3 p2 = gl_in[2].gl_Position.xyz;
    vec3 p3 = gl_in[3].gl_Position.xyz;
    vec3 point = s * s * s * p0 + 3.0 * s * s * t * p1 + 3.0 * s * t * t * p2 + t * t * t * p3;

    // Where the curve stands still, the direction comes from a wider span of control points.
    vec2 tangent = (s * s * (p1 - p0) + 2.0 * s * t * (p2 - p1) + t * t * (p3 - p2)).xy;
    tangent = tangent != vec2(0.0) ? tangent : (t < 0.5 ? p2 - p0 : p3 - p1).xy;
    tangent = tangent != vec2(0.0) ? tangent : (p3 - p0).xy;
    vec2 normal = tangent != vec2(0.0) ? normalize(vec2(-tangent.y, tangent.x)) : vec2(0.0);

    gl_Position = vec4(point.xy + side * point.z * normal, 0.0, 1.0);
    curve_coord = vec2(t, side);
}
