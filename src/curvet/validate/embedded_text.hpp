#pragma once

#include <string_view>

namespace curvet {

/// A file that the build put into the library, by its name without folders.
[[nodiscard]] std::string_view embedded_text(std::string_view name);

} // namespace curvet
