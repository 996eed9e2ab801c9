#include "curvet/formats/png.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <png.h>

#include <memory>

namespace curvet {

std::string encode_png(const Image& image) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = static_cast<png_uint_32>(image.size().x);
    header.height = static_cast<png_uint_32>(image.size().y);
    header.format = PNG_FORMAT_RGBA;
    header.flags = PNG_IMAGE_FLAG_FAST;
    // Room for data that does not compress at all. Pages that are never written cost nothing.
    png_alloc_size_t size = image.pixels().size_bytes() / 2 * 3 + 4096;
    const auto bytes = std::make_unique_for_overwrite<char[]>(size); // NOLINT(*-avoid-c-arrays)
    if (png_image_write_to_memory(&header, bytes.get(), &size, 0, image.pixels().data(), 0, nullptr) == 0) {
        throw InputError(fmt::format("cannot encode the picture: {}", &header.message[0]));
    }
    return {bytes.get(), size};
}

void write_png(const std::filesystem::path& path, const Image& image) { write_file(path, encode_png(image)); }

} // namespace curvet
