// Hands one record for each run of an evaluation shader to the CPU: see gpu/capture_pass.hpp. The build defines
// CAPTURE_BY_STORES or CAPTURE_BY_FEEDBACK. The last component marks a record as written.

#ifdef CAPTURE_BY_STORES
struct CurvetRecord {
    uvec4 words;
    vec4 first;
    vec4 second;
};

layout(binding = 0, std430) buffer CurvetRecords {
    uint count;
    CurvetRecord records[];
}
curvet_records;

void curvet_capture(uvec4 words, vec4 first, vec3 second) {
    uint slot = atomicAdd(curvet_records.count, 1u);
    if (slot < curvet_records.records.length()) {
        curvet_records.records[slot] = CurvetRecord(words, first, vec4(second, 1.0));
    }
}
#endif

#ifdef CAPTURE_BY_FEEDBACK
// High locations, clear of the shader's own, that every device still has.
layout(location = 12, xfb_buffer = 0, xfb_stride = 48, xfb_offset = 0) flat out uvec4 curvet_words;
layout(location = 13, xfb_offset = 16) out vec4 curvet_first;
layout(location = 14, xfb_offset = 32) out vec4 curvet_second;

void curvet_capture(uvec4 words, vec4 first, vec3 second) {
    curvet_words = words;
    curvet_first = first;
    curvet_second = vec4(second, 1.0);
}
#endif
