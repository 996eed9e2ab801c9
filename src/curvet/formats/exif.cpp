#include "curvet/formats/exif.hpp"

namespace curvet {
namespace {

constexpr std::size_t as_stored = 1;

std::size_t orientation_in(std::string_view segment) {
    constexpr std::string_view signature{"Exif\0\0", 6};
    constexpr std::size_t orientation_tag = 0x112;
    constexpr std::size_t entry_size = 12;
    if (!segment.starts_with(signature)) {
        return as_stored;
    }
    const std::string_view tiff = segment.substr(signature.size());
    const bool big_endian = tiff.starts_with("MM");
    const auto number = [&](std::size_t at, std::size_t size) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < size && at + size <= tiff.size(); ++i) {
            value = value * 256 + static_cast<unsigned char>(tiff[at + (big_endian ? i : size - 1 - i)]);
        }
        return value;
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * entry_size;
        if (number(entry, 2) == orientation_tag) {
            return number(entry + 8, 2);
        }
    }
    return as_stored;
}

} // namespace

Image upright(Image image, std::string_view segment) {
    const std::size_t orientation = orientation_in(segment);
    if (orientation <= as_stored || orientation > 8) {
        return image;
    }
    // 1 to 4 are: as stored, mirrored, a half turn, upside down. 5 to 8 are the same after swapping x and y.
    const bool swapped = orientation > 4;
    const std::size_t flips = (orientation - 1) % 4;
    const glm::ivec2 size = swapped ? glm::ivec2{image.size().y, image.size().x} : image.size();
    Image turned{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            turned.at(flips == 1 || flips == 2 ? size.x - 1 - x : x, flips >= 2 ? size.y - 1 - y : y) =
                swapped ? image.at(y, x) : image.at(x, y);
        }
    }
    return turned;
}

} // namespace curvet
