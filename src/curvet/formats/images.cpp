#include "curvet/formats/images.hpp"

#include "curvet/formats/exif.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <gif_lib.h>
#include <png.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <memory>

#include <jpeglib.h> // It needs <cstdio> before it.

namespace curvet {
namespace {

[[noreturn]] void damaged(std::string_view format, std::string_view reason) {
    throw InputError(fmt::format("cannot decode the {}: {}", format, reason));
}

const unsigned char* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// A header of a few bytes can claim any size, so this is where that is bounded.
Image blank_image(glm::dvec2 size) {
    if (size.x * size.y < 1 || size.x * size.y > max_image_pixels) {
        throw InputError(fmt::format("an image of {:.0f} x {:.0f} pixels is empty or has more than {}", size.x, size.y,
                                     max_image_pixels));
    }
    return Image{size};
}

Image decode_png(std::string_view bytes) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> release{&header, png_image_free};
    if (png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()) == 0) {
        damaged("PNG", &header.message[0]);
    }
    header.format = PNG_FORMAT_RGBA;
    header.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Image image = blank_image({header.width, header.height});
    if (png_image_finish_read(&header, nullptr, &image.at(0, 0), 0, nullptr) == 0) {
        damaged("PNG", &header.message[0]);
    }
    return image;
}

Image decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(unsigned_data(bytes), bytes.size(), &features) != VP8_STATUS_OK) {
        damaged("WebP", "its header is damaged");
    }
    Image image = blank_image({features.width, features.height});
    if (WebPDecodeRGBAInto(unsigned_data(bytes), bytes.size(), &image.at(0, 0).r, image.pixels().size_bytes(),
                           4 * features.width) == nullptr) {
        damaged("WebP", features.has_animation != 0 ? "it is animated" : "its data is damaged");
    }
    return image;
}

class JpegDecoder {
public:
    JpegDecoder() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = &escape_;
        errors_.output_message = [](j_common_ptr) {};
        // libjpeg's handler must not return, and an exception may not pass through C.
        errors_.error_exit = [](j_common_ptr state) {
            // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
            std::longjmp(*static_cast<std::jmp_buf*>(state->client_data), 1);
        };
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&state_); }

    Image decode(std::string_view bytes) {
        guarded([&] {
            jpeg_create_decompress(&state_);
            jpeg_mem_src(&state_, unsigned_data(bytes), bytes.size());
            jpeg_save_markers(&state_, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&state_, TRUE);
        });
        Image image = blank_image({state_.image_width, state_.image_height});
        const bool inks = state_.num_components == 4;
        state_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
        guarded([&] {
            jpeg_start_decompress(&state_);
            for (int y = 0; y < image.size().y; ++y) {
                JSAMPROW row = &image.at(0, y).r;
                jpeg_read_scanlines(&state_, &row, 1);
            }
        });
        if (inks) {
            convert_inks(std::span{&image.at(0, 0), image.pixels().size()});
        }
        for (const auto* marker = state_.marker_list; marker != nullptr; marker = marker->next) {
            image = upright(std::move(image), {reinterpret_cast<const char*>(marker->data), marker->data_length});
        }
        return image;
    }

private:
    /// `calls` must hold nothing that has a destructor.
    template <class Calls> void guarded(const Calls& calls) {
        if (setjmp(escape_) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            std::array<char, JMSG_LENGTH_MAX> message{};
            errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), message.data());
            damaged("JPEG", message.data());
        }
        calls();
    }

    /// Adobe's programs, which write these files, store how much of each ink is absent.
    static void convert_inks(std::span<Rgba8> pixels) {
        for (Rgba8& pixel : pixels) {
            pixel = Rgba8{glm::ivec3{pixel} * int{pixel.a} / 255, 255};
        }
    }

    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf escape_{};
};

Image decode_jpeg(std::string_view bytes) { return JpegDecoder{}.decode(bytes); }

void require_gif(bool succeeded) {
    if (!succeeded) {
        damaged("GIF", "its data is damaged");
    }
}

/// Reads up to the first frame's pixels, and returns the index of its transparent colour.
int seek_first_frame(GifFileType* gif) {
    GraphicsControlBlock control{};
    control.TransparentColor = NO_TRANSPARENT_COLOR;
    for (GifRecordType record{}; record != IMAGE_DESC_RECORD_TYPE;) {
        require_gif(DGifGetRecordType(gif, &record) == GIF_OK && record != TERMINATE_RECORD_TYPE);
        int code = 0;
        GifByteType* block = nullptr;
        require_gif(record != EXTENSION_RECORD_TYPE || DGifGetExtension(gif, &code, &block) == GIF_OK);
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
            DGifExtensionToGCB(block[0], block + 1, &control);
        }
        while (block != nullptr) {
            require_gif(DGifGetExtensionNext(gif, &block) == GIF_OK);
        }
    }
    require_gif(DGifGetImageDesc(gif) == GIF_OK);
    return control.TransparentColor;
}

/// In the order in which they are stored.
std::vector<int> gif_rows(const GifImageDesc& frame) {
    std::vector<int> rows;
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
        for (int y = first; y < frame.Height; y += step) {
            rows.push_back(frame.Top + y);
        }
    }
    return rows;
}

Image decode_gif(std::string_view bytes) {
    const auto read = [](GifFileType* gif, GifByteType* buffer, int wanted) {
        auto& rest = *static_cast<std::string_view*>(gif->UserData);
        const std::size_t count = rest.copy(reinterpret_cast<char*>(buffer), static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    };
    const auto close = [](GifFileType* gif) { DGifCloseFile(gif, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif{DGifOpen(&bytes, read, nullptr)};
    require_gif(gif != nullptr);
    const int clear = seek_first_frame(gif.get());
    const GifImageDesc& frame = gif->Image;
    const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    require_gif(palette != nullptr && frame.Width > 0);
    Image image = blank_image(
        {std::max(gif->SWidth, frame.Left + frame.Width), std::max(gif->SHeight, frame.Top + frame.Height)});
    std::vector<GifPixelType> indices(static_cast<std::size_t>(frame.Width));
    for (const int y : gif_rows(frame)) {
        require_gif(DGifGetLine(gif.get(), indices.data(), frame.Width) == GIF_OK);
        for (int x = frame.Left; const int index : indices) {
            if (index != clear && index < palette->ColorCount) {
                const GifColorType color = palette->Colors[index];
                image.at(x, y) = {color.Red, color.Green, color.Blue, 255};
            }
            ++x;
        }
    }
    return image;
}

using Decoder = Image (*)(std::string_view);

Decoder decoder_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png;
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return decode_jpeg;
    }
    if (bytes.starts_with("GIF8")) {
        return decode_gif;
    }
    return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP" ? decode_webp : nullptr;
}

} // namespace

bool is_image(std::string_view bytes) { return decoder_for(bytes) != nullptr; }

Image decode_image(std::string_view bytes) {
    if (!is_image(bytes)) {
        throw InputError("the image is not a PNG, JPEG, WebP or GIF");
    }
    return decoder_for(bytes)(bytes);
}

} // namespace curvet
