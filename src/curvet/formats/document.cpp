#include "curvet/formats/document.hpp"

#include "curvet/formats/csv.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/gzip.hpp"
#include "curvet/formats/json/reader.hpp"
#include "curvet/formats/svg/reader.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/road/surface.hpp"
#include "curvet/scene/fit.hpp"

namespace curvet {

Document read_document(const std::filesystem::path& path, const ReadOptions& options,
                       std::optional<GeoPoint> geo_origin) {
    const std::string text = read_file(path);
    Origin origin{path == "-" ? "<stdin>" : path.string(), options};
    // /dev/stdin and its like lead to a pipe or to a file elsewhere, so their folder is not the input's.
    if (path != "-" && std::filesystem::is_regular_file(path)) {
        const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
        const bool is_descriptor = folder == "/dev" || folder == "/dev/fd" || folder.string().starts_with("/proc/");
        origin.folder = is_descriptor ? std::nullopt : std::optional{folder};
    }
    return parse_document(text, origin, geo_origin);
}

Document parse_document(std::string_view text, const Origin& origin, std::optional<GeoPoint> /*geo_origin*/) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (trim(text).empty()) {
        origin.fail(1, "the file is empty");
    }
    const std::string extension = extension_of(origin.name);
    const bool named_svg = extension == ".svg" || extension == ".svgz";
    const bool named = named_svg || extension == ".json" || extension == ".csv";
    if (named ? named_svg : trim(text).starts_with('<') || is_gzip(text)) {
        return {parse_svg(text, origin)};
    }
    if (text.find('\0') != std::string_view::npos) {
        origin.fail(1, "this is not UTF-8 text; curvet reads scene files (JSON), CSV and SVG");
    }
    if (named ? extension == ".json" : trim(text).starts_with('{')) {
        return {parse_scene_json(text, origin)};
    }
    return parse_csv(text, origin);
}

Scene plan_of(Document document) {
    constexpr Color blue{30 / 255.0F, 102 / 255.0F, 245 / 255.0F};
    constexpr double width_in_pixels = 3;
    Scene scene = std::move(document.scene);
    if (document.roads.empty()) {
        return scene;
    }
    scene.ribbons = road_surface(document.roads).ribbons;
    const std::size_t own_shapes = scene.shapes.size();
    for (const Road& road : document.roads) {
        if (road.sections.empty()) {
            scene.stroke(centre_path(road), {.width = 0.0, .cap = Cap::round, .join = Join::round}, blue);
        }
    }
    if (scene.size == Vec2{0.0}) {
        fit_canvas(scene, {.y_up = true});
    }
    for (Shape& line : std::span{scene.shapes}.subspan(own_shapes)) {
        line.stroke.width = width_in_pixels / scene.view.mean_scale();
    }
    return scene;
}

} // namespace curvet
