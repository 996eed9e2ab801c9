#include "curvet/curves/clip.hpp"

#include "curvet/curves/bernstein.hpp"

#include <algorithm>

namespace curvet {

template <Point V> std::vector<PathRange> clip(const Path<V>& path, const Plane<V>& plane) {
    std::vector<PathRange> ranges;
    std::vector<double> heights(4);
    bool in_front = false;
    for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const Cubic<V> cubic = path.segment(segment);
        if (cubic.is_point() && !in_front && path.segment_count() > 1) {
            continue;
        }
        std::ranges::transform(cubic.points, heights.begin(),
                               [&](V point) { return glm::dot(point - plane.point, plane.normal); });
        const auto first_off = std::ranges::find_if(heights, [](double height) { return height != 0; });
        bool front = first_off == heights.end() || *first_off > 0;
        std::vector<double> ends = bernstein::sign_changes(heights);
        ends.push_back(1);
        double from = 0;
        for (const double to : ends) {
            if (front && !in_front) {
                ranges.push_back({{segment, from}, {}});
            }
            if (front) {
                ranges.back().to = {segment, to};
            }
            in_front = front;
            front = !front;
            from = to;
        }
    }
    return ranges;
}

template <Point V> std::vector<PathParameter> crossings(const Path<V>& path, const Plane<V>& plane) {
    const std::vector<PathRange> ranges = clip(path, plane);
    const PathParameter start = on_moving_segment(path, PathParameter{});
    const PathParameter end = whole(path).to;
    // The ends of a closed path are a crossing too, if only one of them is in front.
    const bool crosses_seam =
        path.closed() && !ranges.empty() && (ranges.front().from == start) != (ranges.back().to == end);
    std::vector<PathParameter> places;
    for (const PathRange& range : ranges) {
        for (const PathParameter place : {range.from, range.to}) {
            if (crosses_seam || (place != start && place != end)) {
                places.push_back(place);
            }
        }
    }
    return places;
}

template std::vector<PathRange> clip(const Path2&, const Plane<Vec2>&);
template std::vector<PathRange> clip(const Path3&, const Plane<Vec3>&);
template std::vector<PathParameter> crossings(const Path2&, const Plane<Vec2>&);
template std::vector<PathParameter> crossings(const Path3&, const Plane<Vec3>&);

} // namespace curvet
