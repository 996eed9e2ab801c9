#pragma once

#include "curvet/gpu/shader_code.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace curvet::viewer {

/// The renderer's shaders, compiled from a folder. Several threads may use it.
class ShaderFolder {
public:
    explicit ShaderFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// A ShaderSource. A file that is missing, or has never compiled, gives the built-in shader.
    [[nodiscard]] Spirv operator()(std::string_view file, std::string_view macro);

    /// Compiles all that were asked for again, and says whether they changed. If any fails, all stay as they were.
    bool reload();

    /// The compiler's messages, with file and line.
    [[nodiscard]] std::string errors() const;

private:
    using Variant = std::pair<std::string, std::string>;

    /// Notes any error, and then gives the built-in shader.
    [[nodiscard]] Spirv compile(const Variant& variant);

    std::filesystem::path folder_;
    mutable std::mutex mutex_;
    std::map<Variant, Spirv> compiled_;
    std::string errors_;
};

} // namespace curvet::viewer
