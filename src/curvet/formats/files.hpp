#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace curvet {

/// The whole file, or standard input for "-". Throws InputError.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Replaces the file whole or not at all; "-" is standard output. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

} // namespace curvet
