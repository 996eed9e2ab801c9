#include "curvet/formats/files.hpp"

#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

namespace curvet {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

void require(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category());
    }
}

File open(const fs::path& path, const char* mode) {
    File file{std::fopen(path.c_str(), mode)};
    require(file != nullptr);
    return file;
}

std::string read_all(std::FILE* file, std::uintmax_t expected_size = 0) {
    std::string bytes;
    bytes.reserve(expected_size);
    std::array<char, 1 << 16> chunk{};
    while (std::feof(file) == 0) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
        require(std::ferror(file) == 0);
    }
    return bytes;
}

void write_all(std::FILE* file, std::string_view bytes) {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0);
}

void replace(const fs::path& path, std::string_view bytes) {
    const fs::path target = fs::weakly_canonical(path);
    const fs::path temporary = target.parent_path() / fmt::format(".curvet-{:08x}.tmp", std::random_device{}());
    File file = open(temporary, "wbx");
    try {
        if (fs::exists(target)) {
            fs::permissions(temporary, fs::status(target).permissions());
        }
        write_all(file.get(), bytes);
        require(std::fclose(file.release()) == 0);
        fs::rename(temporary, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw;
    }
}

} // namespace

std::string read_file(const fs::path& path) {
    try {
        return path == "-" ? read_all(stdin)
                           : read_all(open(path, "rb").get(), fs::is_regular_file(path) ? fs::file_size(path) : 0);
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{}: cannot read it: {}", path.string(), error.code().message()));
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    try {
        if (path == "-") {
            write_all(stdout, bytes);
        } else if (fs::exists(path) && !fs::is_regular_file(path)) {
            write_all(open(path, "wb").get(), bytes); // A pipe or a device must not be replaced.
        } else {
            replace(path, bytes);
        }
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{}: cannot write it: {}", path.string(), error.code().message()));
    }
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

} // namespace curvet
