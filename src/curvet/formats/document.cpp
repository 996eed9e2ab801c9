#include "curvet/formats/document.hpp"

#include "curvet/formats/csv.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/geojson.hpp"
#include "curvet/formats/gpx.hpp"
#include "curvet/formats/gzip.hpp"
#include "curvet/formats/json/reader.hpp"
#include "curvet/formats/opendrive/reader.hpp"
#include "curvet/formats/svg/reader.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/road/surface.hpp"
#include "curvet/scene/fit.hpp"

#include <map>

namespace curvet {
namespace {

enum class Format : std::uint8_t { scene, csv, svg, geojson, gpx, opendrive };

/// The name of the first element, without its prefix.
std::string_view root_name(std::string_view text) {
    for (take_until(text, '<'); text.starts_with('?') || text.starts_with('!'); take_until(text, '<')) {
        text.remove_prefix(text.starts_with("!--") ? std::min(text.find("-->"), text.size()) : 0);
    }
    const std::string_view name = text.substr(0, text.find_first_of(" \t\r\n/>"));
    return name.substr(name.find(':') + 1);
}

Format format_of(std::string_view text, const std::filesystem::path& name) {
    static const std::map<std::string_view, Format> by_extension{
        {".svg", Format::svg},         {".svgz", Format::svg}, {".csv", Format::csv},
        {".geojson", Format::geojson}, {".gpx", Format::gpx},  {".xodr", Format::opendrive},
        {".xodrz", Format::opendrive}};
    const std::string extension = extension_of(name);
    if (by_extension.contains(extension)) {
        return by_extension.at(extension);
    }
    const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    if (extension == ".json" || trim(text).starts_with('{')) {
        return !has("\"paths\"") && (has("\"coordinates\"") || has("\"features\"")) ? Format::geojson : Format::scene;
    }
    if (!trim(text).starts_with('<')) {
        return is_gzip(text) ? Format::svg : Format::csv;
    }
    const std::string_view root = root_name(text);
    if (root == "gpx") {
        return Format::gpx;
    }
    return root == "OpenDRIVE" ? Format::opendrive : Format::svg;
}

} // namespace

Origin origin_of(const std::filesystem::path& path, const ReadOptions& options) {
    Origin origin{path == "-" ? "<stdin>" : path.string(), options};
    // /dev/stdin and its like lead to a pipe or to a file elsewhere, so their folder is not the input's.
    if (path != "-" && std::filesystem::is_regular_file(path)) {
        const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
        const bool is_descriptor = folder == "/dev" || folder == "/dev/fd" || folder.string().starts_with("/proc/");
        origin.folder = is_descriptor ? std::nullopt : std::optional{folder};
    }
    return origin;
}

Document read_document(const std::filesystem::path& path, const ReadOptions& options,
                       std::optional<GeoPoint> geo_origin) {
    const std::string text = read_file(path);
    return parse_document(text, origin_of(path, options), geo_origin);
}

Document parse_document(std::string_view text, const Origin& origin, std::optional<GeoPoint> geo_origin) {
    std::string unpacked;
    std::filesystem::path name = origin.name;
    if (extension_of(name) == ".gz") {
        name.replace_extension();
    }
    // The SVG reader unpacks for itself, since it sets its limits by the packed size.
    if (is_gzip(text) && format_of(text, name) != Format::svg) {
        try {
            text = unpacked = gunzip(text);
        } catch (const InputError& error) {
            origin.fail(1, error.what());
        }
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (trim(text).empty()) {
        origin.fail(1, "the file is empty");
    }
    const Format format = format_of(text, name);
    if (format == Format::svg) {
        return {parse_svg(text, origin)};
    }
    if (format == Format::gpx) {
        return parse_gpx(text, origin, geo_origin);
    }
    if (format == Format::opendrive) {
        return parse_opendrive(text, origin);
    }
    if (text.find('\0') != std::string_view::npos) {
        origin.fail(1, "this is not UTF-8 text; curvet reads scene files (JSON), CSV, SVG, GeoJSON, GPX and OpenDRIVE");
    }
    if (format == Format::geojson) {
        return parse_geojson(text, origin, geo_origin);
    }
    return format == Format::scene ? parse_scene_json(text, origin) : parse_csv(text, origin, geo_origin);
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
