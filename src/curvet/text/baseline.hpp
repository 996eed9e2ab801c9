#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/scene/affine.hpp"
#include "curvet/scene/errors.hpp"

#include <algorithm>

namespace curvet {

/// A path as an x axis.
class Baseline {
public:
    explicit Baseline(const Path2& path) : path_(moving_part(path)), table_(path_) {}

    [[nodiscard]] double length() const { return table_.length(); }

    /// Takes straight text at `distance` on to the path.
    [[nodiscard]] Affine bend_at(double distance) const {
        const double wrapped = path_.closed() ? distance - std::floor(distance / length()) * length() : distance;
        const PathParameter place = table_.parameter_at(wrapped);
        const Cubic2 segment = path_.segment(place.segment);
        const Vec2 forwards = segment.tangent(place.t);
        const double beyond = wrapped - std::clamp(wrapped, 0.0, length());
        return Affine{{forwards, perpendicular(forwards)}, segment(place.t) + forwards * beyond} *
               Affine::translate({-distance, 0});
    }

private:
    /// Without the segments that have no direction.
    static Path2 moving_part(const Path2& path) {
        std::vector<Vec2> points;
        for (std::size_t i = 0; i < path.segment_count(); ++i) {
            if (!path.segment(i).is_point()) {
                append_segment(points, path.segment(i));
            }
        }
        if (points.empty()) {
            throw InputError("the path for the text has no length");
        }
        return Path2{points, path.closed()};
    }

    Path2 path_;
    ArcLengthTable<Vec2> table_;
};

} // namespace curvet
