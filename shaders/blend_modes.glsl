// The blend modes of scene/blend.hpp, in its order. Colours are straight: s is the source's and b the backdrop's.

vec3 hard_light(vec3 s, vec3 b) {
    return mix(1.0 - 2.0 * (1.0 - s) * (1.0 - b), 2.0 * s * b, lessThanEqual(s, vec3(0.5)));
}

// b / (1 - s), at most 1, and 0 where b is.
vec3 dodge(vec3 s, vec3 b) { return min(b / max(1.0 - s, 1e-6), 1.0) * step(1e-4, b); }

vec3 soft_light(vec3 s, vec3 b) {
    vec3 lifted = mix(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, lessThanEqual(b, vec3(0.25)));
    return b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
}

float luminosity(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }

float lowest(vec3 c) { return min(c.r, min(c.g, c.b)); }

float saturation(vec3 c) { return -lowest(-c) - lowest(c); }

// Shifts the colour, and then pulls it towards its grey until it is within range.
vec3 with_luminosity(vec3 c, float wanted) {
    vec3 from_grey = c - luminosity(c);
    vec2 room = vec2(wanted, 1.0 - wanted) / max(-vec2(lowest(from_grey), lowest(-from_grey)), 1e-6);
    return wanted + from_grey * min(1.0, min(room.x, room.y));
}

vec3 with_saturation(vec3 c, float wanted) {
    return saturation(c) > 1e-4 ? (c - lowest(c)) * (wanted / saturation(c)) : vec3(0.0);
}

vec3 blended(int mode, vec3 s, vec3 b) {
    switch (mode) {
    case 1:
        return s * b;
    case 2:
        return s + b - s * b;
    case 3:
        return hard_light(b, s);
    case 4:
        return min(s, b);
    case 5:
        return max(s, b);
    case 6:
        return dodge(s, b);
    case 7:
        return 1.0 - dodge(1.0 - s, 1.0 - b);
    case 8:
        return hard_light(s, b);
    case 9:
        return soft_light(s, b);
    case 10:
        return abs(s - b);
    case 11:
        return s + b - 2.0 * s * b;
    case 12:
        return with_luminosity(with_saturation(s, saturation(b)), luminosity(b));
    case 13:
        return with_luminosity(with_saturation(b, saturation(s)), luminosity(b));
    case 14:
        return with_luminosity(s, luminosity(b));
    case 15:
        return with_luminosity(b, luminosity(s));
    }
    return s;
}
