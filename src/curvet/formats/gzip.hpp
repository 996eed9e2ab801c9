#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace curvet {

inline constexpr std::size_t max_unpacked_size = std::size_t{1} << 28;

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

/// Throws InputError if the data is damaged or unpacks to more than `limit` bytes.
[[nodiscard]] std::string gunzip(std::string_view bytes, std::size_t limit = max_unpacked_size);

} // namespace curvet
