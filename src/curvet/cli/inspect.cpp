#include "curvet/cli/command.hpp"
#include "curvet/cli/inspect_roads.hpp"
#include "curvet/cli/placed_paths.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/continuity.hpp"
#include "curvet/curves/curvature.hpp"
#include "curvet/curves/nearest.hpp"
#include "curvet/formats/document.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/picture/plot.hpp"
#include "curvet/picture/views.hpp"
#include "curvet/reference/render.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

namespace curvet::cli {
namespace {

struct InspectOptions {
    std::string input;
    bool json = false;
    std::string nearest;
    std::optional<std::string> plot;
    std::optional<std::string> road;
    FindingOptions checks;
    ReadOptions reading{.on_unsupported = print_message};
};

std::vector<double> coordinates(Vec3 point, const Box3& box) {
    const bool flat = box.min.z == 0 && box.max.z == 0;
    return flat ? std::vector{point.x, point.y} : std::vector{point.x, point.y, point.z};
}

/// The joints are left for the caller to fill in, unless they are wanted.
Json measures(const Path3& path, bool with_joints = true) {
    const Box3 box = bounds(path);
    Json json = {{"length", arc_length(path)},
                 {"closed", path.closed()},
                 {"segments", path.segment_count()},
                 {"bounds", {{"min", coordinates(box.min, box)}, {"max", coordinates(box.max, box)}}},
                 {"min_radius", min_radius(path)},
                 {"joints", Json::array()}};
    for (const Joint& joint : with_joints ? joints(path) : std::vector<Joint>{}) {
        json["joints"].push_back({{"continuity", name(joint.continuity)},
                                  {"speed_before", joint.speed_before},
                                  {"speed_after", joint.speed_after}});
    }
    return json;
}

std::string as_text(const Json& path, std::size_t index) {
    std::vector<std::string> summary;
    for (int rank = 0; rank <= static_cast<int>(Continuity::c2); ++rank) {
        const std::string_view kind = name(static_cast<Continuity>(rank));
        const auto count = std::ranges::count_if(path["joints"], [&](const Json& joint) {
            return joint["continuity"].get_ref<const std::string&>() == kind;
        });
        if (count > 0) {
            summary.push_back(fmt::format("{} {}", count, kind));
        }
    }
    const auto corner = [&](const char* key) {
        return fmt::format("({:.10g})", fmt::join(path["bounds"][key].get<std::vector<double>>(), ", "));
    };
    const auto radius = path["min_radius"].get<double>();
    const auto segments = path["segments"].get<std::size_t>();
    return fmt::format("path {}: {}, {} segment{}\n"
                       "  length      {:.10g}\n"
                       "  bounds      {} to {}\n"
                       "  min radius  {}\n{}"
                       "  joints      {}\n",
                       index, path["closed"] == true ? "closed" : "open", segments, segments == 1 ? "" : "s",
                       path["length"].get<double>(), corner("min"), corner("max"),
                       std::isinf(radius) ? "none (straight)" : fmt::format("{:.6g}", radius),
                       path.contains("id") ? road_text(path) : "",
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
NearestReport find_nearest(const Document& document, const std::vector<double>& query) {
    const bool in_space = query.size() == 3;
    NearestReport best;
    std::size_t index = 0;
    const auto consider = [&](const Path3& path) {
        const Nearest found = in_space ? nearest(path, {query[0], query[1], query[2]})
                                       : nearest(plan(path).mapped(to_3d<Vec2>), {query[0], query[1], 0});
        if (found.distance < best.distance) {
            const Vec3 point = point_at(path, found.place);
            best = {index, arc_length(part(path, {{}, found.place})),
                    in_space ? std::vector{point.x, point.y, point.z} : coordinates(point, bounds(path)),
                    found.distance};
        }
        ++index;
    };
    for_each_placed_path(document.scene, [&](std::size_t /*index*/, const Path3& path) { consider(path); });
    for (const Road& road : document.roads) {
        consider(centre_path(road));
    }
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

void write_plot(const Document& document, const InspectOptions& options, const std::string& output) {
    if (extension_of(output) != ".png") {
        throw InputError(output + ": a plot is a PNG; give NAME.png");
    }
    refuse_overwriting(options.input, output);
    const std::vector<Road> roads = roads_or_paths(document);
    const auto plot = [&] {
        const Road& road = choose_road(roads, options.road);
        std::string title = std::filesystem::path{options.input}.filename().string();
        if (roads.size() > 1) {
            title += fmt::format(", road {}{}", road.id,
                                 options.road ? "" : fmt::format(", the longest of {}", roads.size()));
        }
        return reference::render(plot_of(road, title, options.checks.design_speed));
    };
    write_png(output, about_input(options.input, plot));
}

Exit inspect(const InspectOptions& options) {
    const Document document = read_document(options.input, options.reading);
    if (options.plot) {
        write_plot(document, options, *options.plot);
    }
    std::vector<std::string> entries;
    const auto add = [&](const Json& path) {
        entries.push_back(options.json ? path.dump(-1, ' ', false, Json::error_handler_t::replace)
                                       : as_text(path, entries.size()));
    };
    for_each_placed_path(document.scene, [&](std::size_t /*index*/, const Path3& path) { add(measures(path)); });
    const std::vector<RoadFinding> findings = road_findings(document.roads, options.checks);
    for (std::size_t index = 0; index < document.roads.size(); ++index) {
        const Road& road = document.roads[index];
        Json path = measures(centre_path(road), !road.spline.empty());
        // Plain waypoints may be a flight path as well as a road.
        const bool in_plan = !road.sections.empty() || road.spline.empty() || document.geo_origin;
        add_road_measures(path, road, std::ranges::equal_range(findings, index, {}, &RoadFinding::road), in_plan);
        add(path);
    }
    std::string found;
    if (!options.nearest.empty()) {
        if (entries.empty()) {
            throw InputError(options.input + ": there is no path to be near");
        }
        found = describe(find_nearest(document, parse_query(options.nearest)), options.json);
    }
    if (const auto place = document.geo_origin) {
        found += options.json
                     ? ",\n\"origin\": " + Json{{"latitude", place->latitude}, {"longitude", place->longitude}}.dump()
                     : fmt::format("origin: latitude {}, longitude {}\n", place->latitude, place->longitude);
    }
    if (!options.json && !document.roads.empty()) {
        found += summary_text(document.roads, findings);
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
    app.add_option("--design-speed", options->checks.design_speed,
                   "Also find the bends of roads that are too tight for this speed")
        ->check(CLI::Range{1.0, 1000.0, "KM/H"});
    app.add_option("--clearance", options->checks.clearance, "The least difference in height between roads that cross")
        ->check(CLI::Range{0.0, 1000.0, "METRES"})
        ->capture_default_str();
    CLI::Option* plot =
        app.add_option("--plot", options->plot, "Also draw curvature, height and safe speed against distance")
            ->type_name("OUT.png");
    app.add_option("--road", options->road, "The id of the road to plot; by default the longest")->needs(plot);
    add_input_options(app, options->reading);
    return [options] { return inspect(*options); };
}

} // namespace curvet::cli
