#include "curvet/formats/data_url.hpp"

#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace curvet {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// For each byte, its place in the alphabet, or the alphabet's size if it has none.
constexpr auto digit_values = [] {
    std::array<std::uint8_t, 256> values{};
    for (std::size_t byte = 0; byte < values.size(); ++byte) {
        values[byte] = static_cast<std::uint8_t>(std::min(alphabet.find(static_cast<char>(byte)), alphabet.size()));
    }
    return values;
}();

std::string decode_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char letter : text) {
        const std::uint32_t value = digit_values[static_cast<unsigned char>(letter)];
        if (value < alphabet.size()) {
            bits = bits << 6 | value;
            count += 6;
        } else if (letter != '=' && white_space.find(letter) == std::string_view::npos) {
            throw InputError("the data URL is not valid base64");
        }
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<char>(bits >> count));
        }
    }
    return bytes;
}

} // namespace

bool is_data_url(std::string_view url) { return lower_case(url.substr(0, 5)) == "data:"; }

std::string decode_data_url(std::string_view url) {
    if (!is_data_url(url) || url.find(',') == std::string_view::npos) {
        throw InputError(quote(url) + " is not a data URL");
    }
    const bool base64 = lower_case(trim(take_until(url, ','))).ends_with("base64");
    return base64 ? decode_base64(percent_decoded(url)) : percent_decoded(url);
}

std::string encode_data_url(std::string_view media_type, std::string_view bytes) {
    std::string url = "data:" + std::string{media_type} + ";base64,";
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view triple = bytes.substr(start, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < triple.size() ? static_cast<unsigned char>(triple[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            url.push_back(i <= triple.size() ? alphabet[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return url;
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%')) {
        bytes += text.substr(0, at);
        text.remove_prefix(at + 1);
        unsigned char value = 0;
        const char* digits = text.data();
        const bool escape = text.size() >= 2 && std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2;
        bytes.push_back(escape ? static_cast<char>(value) : '%');
        text.remove_prefix(escape ? 2 : 0);
    }
    return bytes += text;
}

} // namespace curvet
