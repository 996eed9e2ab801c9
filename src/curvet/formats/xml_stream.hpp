#pragma once

#include "curvet/formats/svg/xml.hpp"

#include <functional>

namespace curvet {

using XmlElement = svg::Element;

/// The name without its namespace.
[[nodiscard]] inline std::string_view local_name(const XmlElement& element) {
    return std::string_view{element.name}.substr(element.name.rfind(':') + 1);
}

/// Hands over each element as it ends, with its ancestors and its children. If `take` returns true the element is then
/// forgotten, so that a large file is never held whole. Throws InputError.
void stream_xml(std::string_view text, const Origin& origin, const std::function<bool(const XmlElement&)>& take);

} // namespace curvet
