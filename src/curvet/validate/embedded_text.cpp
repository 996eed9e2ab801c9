#include "curvet/validate/embedded_text.hpp"

#include <map>

namespace curvet {

std::string_view embedded_text(std::string_view name) {
    static const std::map<std::string_view, std::string_view> texts{
#include "curvet/validate/texts.inc"
    };
    return texts.at(name);
}

} // namespace curvet
