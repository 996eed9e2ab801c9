#include "curvet/formats/read_scene.hpp"

#include "curvet/formats/document.hpp"

namespace curvet {

Scene read_scene(const std::filesystem::path& path, const ReadOptions& options) {
    return plan_of(read_document(path, options));
}

Scene parse_scene(std::string_view text, const Origin& origin) { return plan_of(parse_document(text, origin)); }

} // namespace curvet
