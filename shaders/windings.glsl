// The winding numbers within a pixel: their exact mean, and their values at 32 samples.

// Sample j is in the jth of 32 rows. The numbers are kept modulo 64, with a word for each of their bits.
const int winding_bits = 6;

struct Windings {
    uint planes[winding_bits];
};

Windings no_windings() { return Windings(uint[](0u, 0u, 0u, 0u, 0u, 0u)); }

// Adds 1 to the samples in the mask or, if `negative` is all ones, subtracts it.
void wind(inout Windings windings, uint mask, uint negative) {
    [[unroll]] for (int bit = 0; bit < winding_bits; ++bit) {
        uint carry = mask & (windings.planes[bit] ^ negative);
        windings.planes[bit] ^= mask;
        mask = carry;
    }
}

// The sample just above and to the left of the pixel's centre, so that an edge through the centre rounds up.
const int middle_sample = 15;

// From 0 to 255. Where the pixel holds only two neighbouring numbers, as it does unless contours overlap, their mean
// gives the area exactly. Elsewhere the samples are counted. One stray sample is put down to rounding.
uint coverage(Windings windings, float mean, uint flags) {
    int low = int(floor(mean));
    uint not_low = 0u;
    uint not_high = 0u;
    uint nonzero = 0u;
    [[unroll]] for (int bit = 0; bit < winding_bits; ++bit) {
        not_low |= windings.planes[bit] ^ uint(low << (31 - bit) >> 31);
        not_high |= windings.planes[bit] ^ uint((low + 1) << (31 - bit) >> 31);
        nonzero |= windings.planes[bit];
    }
    uint strays = not_low & not_high;
    bool even_odd = has(flags, fill_flag_even_odd);
    uint inside = even_odd ? windings.planes[0] : nonzero;
    float exact = even_odd ? abs(mean - 2.0 * roundEven(0.5 * mean)) : abs(mean);
    // The mean also makes up for a number that has wrapped round to zero.
    float counted = max(float(bitCount(inside)) * (1.0 / 32.0), even_odd ? 0.0 : exact / float(1 << winding_bits));
    // Where contours coincide, a sliver that misses the samples counts in the mean several times.
    float share = (strays & (strays - 1u)) == 0u ? clamp(exact, counted - 3.0 / 32.0, counted + 3.0 / 32.0) : counted;
    share = has(flags, fill_flag_crisp) ? float(int(inside >> middle_sample & 1u)) : share;
    return uint(int(min(share, 1.0) * 255.0 + 0.5));
}
