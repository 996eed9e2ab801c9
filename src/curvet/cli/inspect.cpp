#include "curvet/cli/command.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/continuity.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/formats/read_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <memory>

namespace curvet::cli {
namespace {

struct InspectOptions {
    std::string input;
    bool json = false;
    ReadOptions reading{.on_unsupported = print_message};
};

std::vector<double> coordinates(Vec3 point, const Box3& box) {
    const bool flat = box.min.z == 0 && box.max.z == 0;
    return flat ? std::vector{point.x, point.y} : std::vector{point.x, point.y, point.z};
}

std::string as_json(const Path3& path) {
    const Box3 box = bounds(path);
    Json json = {{"length", arc_length(path)},
                 {"closed", path.closed()},
                 {"segments", path.segment_count()},
                 {"bounds", {{"min", coordinates(box.min, box)}, {"max", coordinates(box.max, box)}}},
                 {"min_radius", min_radius(path)},
                 {"joints", Json::array()}};
    for (const Joint& joint : joints(path)) {
        json["joints"].push_back({{"continuity", name(joint.continuity)},
                                  {"speed_before", joint.speed_before},
                                  {"speed_after", joint.speed_after}});
    }
    return json.dump();
}

std::string as_text(const Path3& path, std::size_t index) {
    std::map<Continuity, std::size_t> counts;
    for (const Joint& joint : joints(path)) {
        ++counts[joint.continuity];
    }
    std::vector<std::string> summary;
    summary.reserve(counts.size());
    for (const auto& [continuity, count] : counts) {
        summary.push_back(fmt::format("{} {}", count, name(continuity)));
    }
    const Box3 box = bounds(path);
    const double radius = min_radius(path);
    return fmt::format("path {}: {}, {} segment{}\n"
                       "  length      {:.10g}\n"
                       "  bounds      ({:.10g}) to ({:.10g})\n"
                       "  min radius  {}\n"
                       "  joints      {}\n",
                       index, path.closed() ? "closed" : "open", path.segment_count(),
                       path.segment_count() == 1 ? "" : "s", arc_length(path),
                       fmt::join(coordinates(box.min, box), ", "), fmt::join(coordinates(box.max, box), ", "),
                       std::isinf(radius) ? "none (straight)" : fmt::format("{:.6g}", radius),
                       summary.empty() ? "none" : fmt::format("{}", fmt::join(summary, ", ")));
}

Exit inspect(const InspectOptions& options) {
    const Scene scene = read_scene(options.input, options.reading);
    std::vector<std::string> entries;
    for (const Shape& shape : scene.shapes) {
        for (const Path3& subpath : shape.subpaths) {
            const Path3 path = subpath.mapped([&](Vec3 point) { return Vec3{shape.transform(Vec2{point}), point.z}; });
            entries.push_back(options.json ? as_json(path) : as_text(path, entries.size()));
        }
    }
    if (options.json) {
        print(fmt::format("{{\"paths\": [\n{}\n]}}\n", fmt::join(entries, ",\n")));
    } else {
        print(entries.empty() ? "no paths\n" : fmt::format("{}", fmt::join(entries, "")));
    }
    return Exit::done;
}

} // namespace

Action define_inspect(CLI::App& app) {
    const auto options = std::make_shared<InspectOptions>();
    app.add_option("IN", options->input, "The file to measure")->required();
    app.add_flag("--json", options->json, "Print JSON");
    add_input_options(app, options->reading);
    return [options] { return inspect(*options); };
}

} // namespace curvet::cli
