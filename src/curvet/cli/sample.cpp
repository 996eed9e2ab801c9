#include "curvet/cli/command.hpp"
#include "curvet/cli/placed_paths.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/even_distances.hpp"
#include "curvet/curves/places.hpp"
#include "curvet/formats/document.hpp"
#include "curvet/road/distances.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

namespace curvet::cli {
namespace {

constexpr std::size_t max_rows = 100'000'000;

struct SampleOptions {
    std::string input;
    std::optional<double> spacing;
    std::size_t count = 0;
    ReadOptions reading{.on_unsupported = print_message};

    [[nodiscard]] EvenDistances distances(double length) const {
        return spacing ? EvenDistances::by_spacing(length, *spacing) : EvenDistances::by_count(length, count);
    }
};

void check_row_count(const Scene& scene, const std::vector<RoadDistances>& roads, const SampleOptions& options) {
    double rows = 0;
    for_each_placed_path(scene, [&](std::size_t /*number*/, const Path3& path) {
        rows += static_cast<double>(options.distances(arc_length(path)).size());
    });
    for (const RoadDistances& road : roads) {
        rows += static_cast<double>(options.distances(road.length()).size());
    }
    if (rows > max_rows) {
        throw InputError(
            fmt::format("{}: that gives {:.3g} samples, and the limit is 100,000,000", options.input, rows));
    }
}

Exit sample(const SampleOptions& options) {
    const Document document = read_document(options.input, options.reading);
    const std::vector<RoadDistances> roads(document.roads.begin(), document.roads.end());
    check_row_count(document.scene, roads, options);
    std::string text = "path,s,x,y,z,tx,ty,tz,curvature\n";
    std::size_t number = 0;
    const auto add_rows = [&](double length, const auto& sample_at) {
        const EvenDistances distances = options.distances(length);
        for (std::size_t i = 0; i < distances.size(); ++i) {
            const CurveSample found = sample_at(distances[i]);
            // Adding zero turns -0 into 0.
            const Vec3 point = found.point + 0.0;
            const Vec3 tangent = found.tangent + 0.0;
            const std::array row{distances[i], point.x,   point.y,   point.z,
                                 tangent.x,    tangent.y, tangent.z, found.curvature};
            fmt::format_to(std::back_inserter(text), "{},{}\n", number, fmt::join(row, ","));
            if (text.size() > 1U << 16U) {
                print(text);
                text.clear();
            }
        }
        ++number;
    };
    for_each_placed_path(document.scene, [&](std::size_t /*number*/, const Path3& path) {
        const ArcLengthTable lengths{path};
        add_rows(lengths.length(), [&](double distance) {
            const PathParameter place = lengths.parameter_at(distance);
            return CurveSample{point_at(path, place), tangent_at(path, place), curvature_at(path, place)};
        });
    });
    for (const RoadDistances& road : roads) {
        add_rows(road.length(), [&](double distance) { return road.at(distance); });
    }
    print(text);
    return Exit::done;
}

} // namespace

Action define_sample(CLI::App& app) {
    const auto options = std::make_shared<SampleOptions>();
    app.add_option("IN", options->input, "The file to sample")->required();
    CLI::Option_group* steps = app.add_option_group("Steps");
    steps->add_option("--spacing", options->spacing, "The distance between samples; the last step may be shorter");
    steps->add_option("--count", options->count, "The number of samples on each path")
        ->check(CLI::Range{std::size_t{2}, max_rows});
    steps->require_option(1);
    add_input_options(app, options->reading);
    return [options] { return sample(*options); };
}

} // namespace curvet::cli
