#include "curvet/formats/read_scene.hpp"

#include "curvet/formats/csv.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/gzip.hpp"
#include "curvet/formats/json/reader.hpp"
#include "curvet/formats/svg/reader.hpp"
#include "curvet/formats/text.hpp"

namespace curvet {

Scene read_scene(const std::filesystem::path& path, const ReadOptions& options) {
    const std::string text = read_file(path);
    Origin origin{path == "-" ? "<stdin>" : path.string(), options};
    // /dev/stdin and its like lead to a pipe or to a file elsewhere, so their folder is not the input's.
    if (path != "-" && std::filesystem::is_regular_file(path)) {
        const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
        const bool is_descriptor = folder == "/dev" || folder == "/dev/fd" || folder.string().starts_with("/proc/");
        origin.folder = is_descriptor ? std::nullopt : std::optional{folder};
    }
    return parse_scene(text, origin);
}

Scene parse_scene(std::string_view text, const Origin& origin) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (trim(text).empty()) {
        origin.fail(1, "the file is empty");
    }
    const std::string extension = extension_of(origin.name);
    const bool named_svg = extension == ".svg" || extension == ".svgz";
    const bool named = named_svg || extension == ".json" || extension == ".csv";
    if (named ? named_svg : trim(text).starts_with('<') || is_gzip(text)) {
        return parse_svg(text, origin);
    }
    if (text.find('\0') != std::string_view::npos) {
        origin.fail(1, "this is not UTF-8 text; curvet reads scene files (JSON), CSV and SVG");
    }
    if (named ? extension == ".json" : trim(text).starts_with('{')) {
        return parse_scene_json(text, origin);
    }
    return parse_csv(text, origin);
}

} // namespace curvet
