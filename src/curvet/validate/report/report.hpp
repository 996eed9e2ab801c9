#pragma once

#include "curvet/validate/check.hpp"

#include <functional>
#include <string>

namespace curvet {

/// One line for a subject that passes, unless `every_check` is set, and one for each failure.
[[nodiscard]] std::string format_text(const Subject& subject, bool every_check);

/// The counts and the device.
[[nodiscard]] std::string format_summary(const Report& report);

[[nodiscard]] std::string format_json(const Report& report);
[[nodiscard]] std::string format_junit(const Report& report);

/// One page that needs no other file, worst subject first.
[[nodiscard]] std::string format_html(const Report& report, const std::function<std::string(const Image&)>& encode_png);

/// Text that is safe in XML and HTML, attributes included.
[[nodiscard]] std::string escape_markup(std::string_view text);

} // namespace curvet
