#pragma once

#include "curvet/curves/bezier.hpp"
#include "curvet/curves/continuity.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <vector>

// Edits of one curve of a scene file, as the object that has its type and points. Each needs a valid curve, and keeps
// its lists with a value for each point in step. They throw InputError for what the curve's type does not allow.
namespace curvet::viewer {

using Json = nlohmann::json;

/// Something to drag: one of the points or, a third of the way along it, a Hermite tangent.
struct Handle {
    enum class Part : std::uint8_t { point, arriving, leaving };

    std::size_t index = 0;
    Part part = Part::point;

    bool operator==(const Handle&) const = default;
};

struct PlacedHandle {
    Handle handle;
    Vec3 position;
    std::optional<Vec3> anchor{}; ///< For a handle off the curve, the point that it belongs to.
};

/// A number without the last digits, which hold only the noise of arithmetic.
[[nodiscard]] double tidied(double number);

[[nodiscard]] std::string type_of(const Json& spline);
[[nodiscard]] Path3 path_of(const Json& spline);
[[nodiscard]] std::vector<Vec3> points_of(const Json& spline);
[[nodiscard]] std::vector<PlacedHandle> handles_of(const Json& spline);
[[nodiscard]] bool has_handle(const Json& spline, Handle handle);
[[nodiscard]] Vec3 position_of(const Json& spline, Handle handle);

/// The curve as the Béziers that it was written as, which for most types are the path's own segments.
[[nodiscard]] std::size_t piece_count(const Json& spline, const Path3& path);
[[nodiscard]] Bezier3 piece(const Json& spline, const Path3& path, std::size_t index);
[[nodiscard]] PathParameter on_pieces(const Json& spline, const Path3& path, PathParameter place);

/// C0, G1 or C1, if the handle belongs to a joint with a handle on each side.
[[nodiscard]] std::optional<Continuity> joint_at(const Json& spline, Handle handle);
[[nodiscard]] bool share_joint(const Json& spline, Handle a, Handle b);

/// Changes that joint to G1 or C1. A handle off the curve stays, and the opposite one follows it.
void set_joint(Json& spline, Handle handle, Continuity grade);

/// A point takes its handles along, and the opposite handle follows so that the joint keeps this grade.
void move_handle(Json& spline, Handle handle, Vec3 to, Continuity grade);

/// Both give the new point. Inserting into a Bézier path, a polyline or timed Hermite keys keeps the shape.
Handle insert_point(Json& spline, PathParameter place);
Handle extend(Json& spline, Vec3 to, bool at_start);

void delete_point(Json& spline, Handle handle);

/// Béziers and Hermite paths take the curve's present shape. The other types take its points.
void set_type(Json& spline, const std::string& type);
void set_closed(Json& spline, bool closed);

} // namespace curvet::viewer
