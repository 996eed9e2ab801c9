#include "curvet/cli/command.hpp"
#include "curvet/cli/placed_paths.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/even_distances.hpp"
#include "curvet/curves/places.hpp"
#include "curvet/formats/read_scene.hpp"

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

void check_row_count(const Scene& scene, const SampleOptions& options) {
    double rows = 0;
    for_each_placed_path(scene, [&](std::size_t /*number*/, const Path3& path) {
        rows += static_cast<double>(options.distances(arc_length(path)).size());
    });
    if (rows > max_rows) {
        throw InputError(
            fmt::format("{}: that gives {:.3g} samples, and the limit is 100,000,000", options.input, rows));
    }
}

Exit sample(const SampleOptions& options) {
    const Scene scene = read_scene(options.input, options.reading);
    check_row_count(scene, options);
    std::string text = "path,s,x,y,z,tx,ty,tz,curvature\n";
    for_each_placed_path(scene, [&](std::size_t number, const Path3& path) {
        const ArcLengthTable lengths{path};
        const EvenDistances distances = options.distances(lengths.length());
        for (std::size_t i = 0; i < distances.size(); ++i) {
            const PathParameter place = lengths.parameter_at(distances[i]);
            // Adding zero turns -0 into 0.
            const Vec3 point = point_at(path, place) + 0.0;
            const Vec3 tangent = tangent_at(path, place) + 0.0;
            const std::array row{distances[i], point.x,   point.y,   point.z,
                                 tangent.x,    tangent.y, tangent.z, curvature_at(path, place)};
            fmt::format_to(std::back_inserter(text), "{},{}\n", number, fmt::join(row, ","));
            if (text.size() > 1U << 16U) {
                print(text);
                text.clear();
            }
        }
    });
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
