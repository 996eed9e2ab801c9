#pragma once

#include <glm/gtc/type_precision.hpp>

#include <cstddef>
#include <vector>

namespace curvet::gpu {

/// What one call of curvet_capture() in shaders/capture.glsl hands over.
struct Record {
    glm::u32vec4 words;
    glm::vec4 first;
    glm::vec4 second;
};

/// They take just under the 128 MiB that every device allows a storage buffer.
inline constexpr std::size_t max_records = (std::size_t{1} << 27) / sizeof(Record) - 1;

/// By transform feedback they are the vertices of each primitive in turn. By stores they are in no order, and a vertex
/// may come more than once.
struct Records {
    std::vector<Record> list;
    bool overflowed = false; ///< There were more than a buffer holds, and the list is incomplete.
};

} // namespace curvet::gpu
