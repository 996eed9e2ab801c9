#include "curvet/cli/command.hpp"
#include "curvet/cli/placed_paths.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/continuity.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/curves/nearest.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/formats/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <memory>

namespace curvet::cli {
namespace {

struct InspectOptions {
    std::string input;
    bool json = false;
    std::string nearest;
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

/// Empty unless the text is two or three numbers in range.
std::vector<double> parse_query(std::string_view text) {
    std::vector<double> numbers;
    const auto count = std::ranges::count(text, ',') + 1;
    for (int i = 0; i < count; ++i) {
        const std::optional<double> number = parse_number(trim(take_until(text, ',')));
        if (!number || std::abs(*number) > max_magnitude || count < 2 || count > 3) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

struct NearestReport {
    std::size_t path = 0;
    double s = 0;
    std::vector<double> point;
    double distance = HUGE_VAL;
};

/// A query without a height is answered in plan.
NearestReport find_nearest(const Scene& scene, const std::vector<double>& query) {
    const bool in_space = query.size() == 3;
    NearestReport best;
    for_each_placed_path(scene, [&](std::size_t index, const Path3& path) {
        const Nearest found = in_space ? nearest(path, {query[0], query[1], query[2]})
                                       : nearest(plan(path).mapped(to_3d<Vec2>), {query[0], query[1], 0});
        if (found.distance < best.distance) {
            const Vec3 point = point_at(path, found.place);
            best = {index, arc_length(part(path, {{}, found.place})),
                    in_space ? std::vector{point.x, point.y, point.z} : coordinates(point, bounds(path)),
                    found.distance};
        }
    });
    return best;
}

std::string describe(const NearestReport& found, bool as_member) {
    if (as_member) {
        const Json json = {{"path", found.path}, {"s", found.s}, {"point", found.point}, {"distance", found.distance}};
        return ",\n\"nearest\": " + json.dump();
    }
    return fmt::format("nearest: path {} at s = {:.10g}\n"
                       "  point       ({:.10g})\n"
                       "  distance    {:.10g}\n",
                       found.path, found.s, fmt::join(found.point, ", "), found.distance);
}

Exit inspect(const InspectOptions& options) {
    const Scene scene = read_scene(options.input, options.reading);
    std::vector<std::string> entries;
    for_each_placed_path(scene, [&](std::size_t index, const Path3& path) {
        entries.push_back(options.json ? as_json(path) : as_text(path, index));
    });
    std::string found;
    if (!options.nearest.empty()) {
        if (entries.empty()) {
            throw InputError(options.input + ": there is no path to be near");
        }
        found = describe(find_nearest(scene, parse_query(options.nearest)), options.json);
    }
    if (options.json) {
        print(fmt::format("{{\"paths\": [\n{}\n]{}}}\n", fmt::join(entries, ",\n"), found));
    } else {
        print(entries.empty() ? "no paths\n" : fmt::format("{}{}", fmt::join(entries, ""), found));
    }
    return Exit::done;
}

} // namespace

Action define_inspect(CLI::App& app) {
    const auto options = std::make_shared<InspectOptions>();
    app.add_option("IN", options->input, "The file to measure")->required();
    app.add_flag("--json", options->json, "Print JSON");
    app.add_option("--nearest", options->nearest, "Also find the point of the paths nearest to this one")
        ->type_name("X,Y[,Z]")
        ->check([](const std::string& text) { return parse_query(text).empty() ? "expected X,Y or X,Y,Z" : ""; });
    add_input_options(app, options->reading);
    return [options] { return inspect(*options); };
}

} // namespace curvet::cli
