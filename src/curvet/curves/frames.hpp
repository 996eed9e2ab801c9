#pragma once

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/places.hpp"

#include <vector>

namespace curvet {

/// Orthonormal and right-handed: forward x left = up.
struct CurveFrame {
    Vec3 position{0.0};
    Vec3 forward{1, 0, 0};
    Vec3 left{0, 1, 0};
    Vec3 up{0, 0, 1};
};

/// The frame in the plane: the unit tangent turned from +x towards +y.
[[nodiscard]] inline Vec2 normal_at(const Path2& path, PathParameter place) {
    return perpendicular(tangent_at(path, place));
}

/// The frame that does not roll: its left is level. It flips as the path goes through the vertical, and there its up
/// is the coordinate axis furthest from the tangent. A path that is a point faces along x.
[[nodiscard]] CurveFrame world_up_frame(const Path3& path, PathParameter place, Vec3 world_up = {0, 0, 1});

/// Frames that never turn about the tangent, and so never flip, to about 1e-9 radians a segment. At a corner they
/// make the least turn. The object owns its path.
class RotationMinimisingFrames {
public:
    /// The first frame is world_up_frame(path, {}, first_up). On a closed path the twist that it takes to end on that
    /// frame is spread evenly along the length.
    explicit RotationMinimisingFrames(Path3 path, Vec3 first_up = {0, 0, 1});

    [[nodiscard]] const Path3& path() const { return path_; }
    [[nodiscard]] CurveFrame at(PathParameter place) const;

    /// That twist, in radians about the tangent. It is 0 on an open path.
    [[nodiscard]] double closing_twist() const { return twist_; }

private:
    struct Knot {
        PathParameter place;
        Vec3 forward;
        Vec3 up;
    };

    [[nodiscard]] Knot carried(const Knot& from, PathParameter to, Vec3 forward) const;
    void advance_to(PathParameter to, Vec3 forward);

    Path3 path_;
    ArcLengthTable<Vec3> lengths_;
    std::vector<Knot> knots_;
    double twist_ = 0;
};

} // namespace curvet
