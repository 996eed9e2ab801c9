#include "curvet/curves/kochanek_bartels.hpp"

#include "curvet/curves/hermite.hpp"
#include "curvet/curves/neighbours.hpp"
#include "curvet/curves/timed_path.hpp"

namespace curvet {

template <Point V> Path<V> kochanek_bartels(const std::vector<V>& points, const KochanekBartelsOptions& options) {
    const std::vector<Neighbourhood<V>> keys = neighbourhoods(points, options.ends, options.closed);
    const std::size_t count = points.size();
    if (options.shapes.size() != 1 && options.shapes.size() != count) {
        throw std::invalid_argument("tension, continuity and bias need one value, or one for each point");
    }
    const std::vector<double> steps =
        options.times.empty() ? options.times : durations(options.times, count - (options.closed ? 0 : 1));

    std::vector<V> visited;
    std::vector<V> arriving;
    std::vector<V> leaving;
    for (const auto& [i, before, after] : keys) {
        const auto [tension, continuity, bias] = options.shapes[i % options.shapes.size()];
        const bool is_end = !options.closed && (i == 0 || i + 1 == count);
        const double scale = is_end && options.ends == EndRule::zero ? 0 : 1 - tension;
        const double share_after =
            is_end || steps.empty() ? 0.5 : steps[i] / (steps[(i + count - 1) % count] + steps[i]);
        const V back = before * (1 + bias);
        const V ahead = after * (1 - bias);
        visited.push_back(points[i]);
        arriving.push_back((back * (1 - continuity) + ahead * (1 + continuity)) * (scale * (1 - share_after)));
        leaving.push_back((back * (1 + continuity) + ahead * (1 - continuity)) * (scale * share_after));
    }
    return hermite(visited, arriving, leaving, options.closed);
}

template Path2 kochanek_bartels(const std::vector<Vec2>&, const KochanekBartelsOptions&);
template Path3 kochanek_bartels(const std::vector<Vec3>&, const KochanekBartelsOptions&);

} // namespace curvet
