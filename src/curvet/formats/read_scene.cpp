#include "curvet/formats/read_scene.hpp"

#include "curvet/formats/document.hpp"

namespace curvet {
namespace {

/// A program finds the curve through a file's waypoints among the shapes, whether or not they have widths.
Scene with_waypoint_paths(Document document) {
    std::vector<Path3> paths;
    for (const Road& road : document.roads) {
        if (!road.sections.empty() && !road.spline.empty()) {
            paths.push_back(centre_path(road));
        }
    }
    Scene scene = plan_of(std::move(document));
    for (const Path3& path : paths) {
        scene.stroke(path, {.width = 0.0});
    }
    return scene;
}

} // namespace

Scene read_scene(const std::filesystem::path& path, const ReadOptions& options) {
    return with_waypoint_paths(read_document(path, options));
}

Scene parse_scene(std::string_view text, const Origin& origin) {
    return with_waypoint_paths(parse_document(text, origin));
}

} // namespace curvet
