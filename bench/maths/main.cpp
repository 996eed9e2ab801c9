#include "scenes.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/distance_table.hpp"
#include "curvet/curves/nearest.hpp"
#include "lib2geom.hpp"
#include "measure.hpp"
#include "support/true_measures.hpp"
#include "three_js.hpp"

#include <fmt/format.h>

#include <random>

namespace curvet::bench {
namespace {

using test::true_length;
using test::true_nearest;

/// The accuracy that is asked for and checked, in pixels.
constexpr double pixels = 1e-9;

/// Prints one line of the table, and says whether it met both of its targets.
bool report(std::string_view operation, const Result& ours, double allowed_error, std::string_view peer,
            const Result& theirs, double wanted_ratio) {
    const double ratio = theirs.nanoseconds / ours.nanoseconds;
    const bool met = ours.error <= allowed_error && ratio >= wanted_ratio;
    fmt::print("| {} | {:.1f} | {:.1e} | {} | {:.1f} | {:.1e} | {:.1f} | {} | {} |\n", operation, ours.nanoseconds,
               ours.error, peer, theirs.nanoseconds, theirs.error, ratio, wanted_ratio, met ? "yes" : "NO");
    return met;
}

std::vector<Path2> paths_of(std::string_view scene, double share) {
    std::vector<Path2> paths;
    for (const Shape& shape : make_scene(scene, 1, share).shapes) {
        paths.push_back(plan(shape.subpaths.front()));
    }
    return paths;
}

bool compare_on_cubics(std::mt19937& engine) {
    const auto unit = [&] { return static_cast<double>(engine()) / 0x1p32; };
    std::vector<Cubic2> cubics;
    std::vector<double> accuracies;
    std::vector<double> lengths;
    std::vector<double> distances;
    std::vector<Vec2> queries;
    for (const Path2& path : paths_of("thick", 1)) {
        const Cubic2& cubic = cubics.emplace_back(path.segment(0));
        accuracies.push_back(pixels / cubic.hodograph().longest_leg());
        lengths.push_back(true_length(cubic, 1));
        distances.push_back(lengths.back() * unit());
        queries.push_back(cubic(0.5) + 200.0 * Vec2{unit() - 0.5, unit() - 0.5});
    }
    const std::size_t count = cubics.size();
    const Lib2geom peer{cubics};

    const auto length_error = [&](std::size_t i, double length) { return std::abs(length - lengths[i]); };
    const Result peer_length = measure(count, [&](std::size_t i) { return peer.length(i, pixels); }, length_error);
    const Result length =
        measure(count, [&](std::size_t i) { return arc_length(cubics[i], accuracies[i]); }, length_error);
    const Result inverse = measure(
        count, [&](std::size_t i) { return parameter_at_length(cubics[i], distances[i], accuracies[i]); },
        [&](std::size_t i, double t) { return std::abs(true_length(cubics[i], t) - distances[i]); });

    const auto point_error = [&](std::size_t i, double t) {
        return glm::distance(cubics[i](t), cubics[i](true_nearest(cubics[i], queries[i])));
    };
    const Result peer_point = measure(count, [&](std::size_t i) { return peer.nearest(i, queries[i]); }, point_error);
    const Result point =
        measure(count, [&](std::size_t i) { return nearest(cubics[i], queries[i]).place.t; }, point_error);

    const std::array met{report("Arc length", length, pixels, "lib2geom", peer_length, 200),
                         report("Inverse arc length", inverse, pixels, "lib2geom's arc length", peer_length, 39),
                         report("Nearest point", point, pixels, "lib2geom", peer_point, 4.7)};
    return std::ranges::all_of(met, std::identity{});
}

bool compare_tables(std::mt19937& engine) {
    const std::vector<Path2> paths = paths_of("splines", 0.1);
    std::vector<double> shares(1000);
    std::ranges::generate(shares, [&] { return static_cast<double>(engine()) / 0x1p32; });
    std::vector<DistanceTable<Vec2>> tables;
    std::vector<std::pair<Vec2, double>> truths;
    for (const Path2& path : paths) {
        tables.emplace_back(path);
        const ArcLengthTable exact{path};
        for (const double share : shares) {
            truths.emplace_back(point_at(path, exact.parameter_at(share * exact.length())), exact.length());
        }
    }
    const auto error = [&](std::size_t i, Vec2 point) {
        return glm::distance(point, truths[i].first) / truths[i].second;
    };
    const Result ours = measure(
        truths.size(),
        [&](std::size_t i) {
            const DistanceTable<Vec2>& table = tables[i / shares.size()];
            return table.point_at(shares[i % shares.size()] * table.length());
        },
        error);
    const ThreeJsRun three = run_three_js(paths, shares);
    return report("Table look-up", ours, 1e-6, three.name, {three.nanoseconds, worst(three.points, error)}, 1);
}

} // namespace
} // namespace curvet::bench

int main() {
    try {
        fmt::print("| Operation | ns | Worst error | Peer | Its ns | Its worst error | Ratio | Target | Met |\n"
                   "|---|--:|--:|---|--:|--:|--:|--:|---|\n");
        // NOLINTNEXTLINE(cert-msc*, bugprone-random-generator-seed): every run asks the same questions.
        std::mt19937 engine{1};
        const bool cubics_met = curvet::bench::compare_on_cubics(engine);
        return curvet::bench::compare_tables(engine) && cubics_met ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
