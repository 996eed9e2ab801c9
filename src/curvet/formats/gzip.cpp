#include "curvet/formats/gzip.hpp"

#include "curvet/scene/errors.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

namespace curvet {

std::string gunzip(std::string_view bytes, std::size_t limit) {
    constexpr int expect_gzip_header = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + expect_gzip_header) != Z_OK) {
        throw std::bad_alloc{};
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> release{&stream, inflateEnd};
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(std::min<std::size_t>(bytes.size(), UINT_MAX));
    std::string unpacked;
    std::array<char, 1 << 16> chunk{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError("its gzip data is damaged or cut short");
        }
        const std::size_t count = chunk.size() - stream.avail_out;
        if (unpacked.size() + count > limit) {
            throw InputError(fmt::format("it unpacks to more than {} bytes", limit));
        }
        unpacked.append(chunk.data(), count);
    }
    return unpacked;
}

} // namespace curvet
