#pragma once

#include <string>
#include <string_view>

namespace curvet {

[[nodiscard]] bool is_data_url(std::string_view url);

/// The bytes of a `data:` URL, in base64 or percent-encoded. Throws InputError.
[[nodiscard]] std::string decode_data_url(std::string_view url);

/// In base64.
[[nodiscard]] std::string encode_data_url(std::string_view media_type, std::string_view bytes);

/// Replaces each %XX by its byte.
[[nodiscard]] std::string percent_decoded(std::string_view text);

} // namespace curvet
