#include "curvet/scene/projection.hpp"

#include "curvet/curves/clip.hpp"

#include <algorithm>

namespace curvet {
namespace {

constexpr int max_halvings = 40;

/// A flat path, and the progress along the original of each of its joints and ends.
struct Trace {
    std::vector<Vec2> points;
    std::vector<double> progress;
};

Vec2 divided(Vec3 point) { return Vec2{point} / point.z; }

/// The cubic that has the ends and end derivatives of the projection.
Cubic2 approximation(const Cubic3& seen) {
    const auto slope = [&](double t) {
        const Vec3 velocity = seen.derivative(t);
        return (Vec2{velocity} - divided(seen(t)) * velocity.z) / seen(t).z;
    };
    return Cubic2::hermite(divided(seen(0)), slope(0), divided(seen(1)), slope(1));
}

/// The error is (xy - flat z) / z. Its numerator has degree 6, and is no longer than its longest Bézier coefficient.
double error_bound(const Cubic3& seen, const Cubic2& flat, double least_depth) {
    constexpr std::array<double, 4> cubic_weights{1, 3, 3, 1};
    constexpr std::array<double, 7> sextic_weights{1, 6, 15, 20, 15, 6, 1};
    std::array<Vec2, 7> numerator{};
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < 4; ++j) {
            const double weight = cubic_weights[i] * cubic_weights[j] / sextic_weights[i + j];
            numerator[i + j] += (Vec2{seen.points[i]} - flat.points[j] * seen.points[i].z) * weight;
        }
    }
    double longest = 0;
    for (const Vec2 coefficient : numerator) {
        longest = std::max(longest, glm::length(coefficient));
    }
    return longest / least_depth;
}

class Projector {
public:
    Projector(const Viewport& viewport, const Camera& camera, const ProjectionOptions& options)
        : camera_(camera), rotation_(camera.rotation()),
          window_(viewport.transform.inverse()(Box2{Vec2{viewport.size} * -0.5, Vec2{viewport.size} * 1.5})),
          tolerance_(options.tolerance / glm::length(viewport.transform.disc_extent())),
          pen_(options.pen / viewport.transform.mean_scale()) {}

    /// As (right, down, depth).
    [[nodiscard]] Path3 seen(const Path3& path, const Affine& transform) const {
        return placed(path, transform).mapped([&](Vec3 point) { return rotation_ * (point - camera_.eye); });
    }

    void add(const Shape& shape, std::vector<Shape>& shapes) const {
        Shape inside{.stroke = {.width = 0.0}, .fill = shape.fill};
        Shape line{.stroke = scaled(shape.stroke, pen_ * shape.transform.mean_scale()), .color = shape.color};
        std::vector<Shape> varying;
        for (const Path3& original : shape.subpaths) {
            const Path3 path = seen(original, shape.transform);
            if (shape.fill) {
                add_contour(path, inside);
            }
            add_lines(path, line, varying);
        }
        if (!inside.subpaths.empty()) {
            shapes.push_back(std::move(inside));
        }
        if (!line.subpaths.empty()) {
            shapes.push_back(std::move(line));
        }
        shapes.insert(shapes.end(), varying.begin(), varying.end());
    }

private:
    [[nodiscard]] std::vector<PathRange> in_front(const Path3& path) const {
        return clip(path, Plane<Vec3>{{0, 0, camera_.near_depth}, {0, 0, 1}});
    }

    [[nodiscard]] bool is_close(const Cubic3& seen, const Cubic2& flat) const {
        const double least_depth = std::ranges::min(seen.points, {}, [](Vec3 point) { return point.z; }).z;
        if (least_depth <= 0) {
            return false;
        }
        Box2 hull;
        for (const Vec3 point : seen.points) {
            hull.include(divided(point));
        }
        const Vec2 gap = glm::max(glm::max(hull.min - window_.max, window_.min - hull.max), 0.0);
        return error_bound(seen, flat, least_depth) <= std::max(tolerance_, glm::length(gap) / 100);
    }

    void follow(const Path3& path, std::size_t segment, double from, double to, int halvings, Trace& trace) const {
        const Cubic3 piece = path.segment(segment).between(from, to);
        const Cubic2 flat = approximation(piece);
        if (halvings < max_halvings && !is_close(piece, flat)) {
            follow(path, segment, from, (from + to) / 2, halvings + 1, trace);
            follow(path, segment, (from + to) / 2, to, halvings + 1, trace);
        } else {
            append_segment(trace.points, flat);
            trace.progress.push_back(path.progress({segment, to}));
        }
    }

    /// `stops` are the places, in order, where a profile turns.
    [[nodiscard]] Trace traced(const Path3& path, const PathRange& range, std::span<const PathParameter> stops) const {
        Trace trace{{divided(point_at(path, range.from))}, {path.progress(range.from)}};
        for (std::size_t i = range.from.segment; i <= range.to.segment; ++i) {
            auto [from, to] = range.within(i);
            for (auto stop = std::ranges::upper_bound(stops, PathParameter{i, from});
                 stop != stops.end() && *stop < PathParameter{i, to - 1e-9}; ++stop) {
                if (stop->t > from + 1e-9) {
                    follow(path, i, std::exchange(from, stop->t), stop->t, 0, trace);
                }
            }
            if (from < to) {
                follow(path, i, from, to, 0, trace);
            }
        }
        return trace;
    }

    /// Straight lines along the near plane join what is left.
    void add_contour(const Path3& path, Shape& inside) const {
        const Path3 loop{path.control_points(), true};
        std::vector<Vec2> points;
        for (const PathRange& range : in_front(loop)) {
            const Trace trace = traced(loop, range, {});
            append_segment(points,
                           Cubic2::line(points.empty() ? trace.points.front() : points.back(), trace.points[0]));
            points.insert(points.end(), trace.points.begin() + 1, trace.points.end());
        }
        if (!points.empty()) {
            inside.subpaths.push_back(Path2{std::move(points), true}.mapped(to_3d<Vec2>));
        }
    }

    template <class T>
    static Profile<T> resampled(const Profile<T>& profile, std::span<const double> progress, bool closed) {
        std::vector<T> values;
        for (const double each : progress) {
            values.push_back(profile.at(each, closed));
        }
        return Profile<T>{std::span<const T>{values}};
    }

    /// Subpaths share their shape's profiles, so those of a varying stroke each need a shape of their own.
    void add_lines(const Path3& path, Shape& line, std::vector<Shape>& varying) const {
        if (line.stroke.max_width() == 0 && !line.stroke.hairline) {
            return;
        }
        std::vector<PathParameter> stops;
        for (const std::size_t count :
             {line.stroke.width.stretches(path.closed()), line.color.stretches(path.closed())}) {
            for (std::size_t i = 1; i < count; ++i) {
                stops.push_back(parameter_at_progress(path, static_cast<double>(i) / static_cast<double>(count)));
            }
        }
        std::ranges::sort(stops);
        std::vector<Trace> traces;
        const std::vector<PathRange> ranges = in_front(path);
        traces.reserve(ranges.size());
        for (const PathRange& range : ranges) {
            traces.push_back(traced(path, range, stops));
        }
        const bool has_seam = path.closed() && !ranges.empty() && ranges.front().from == whole(path).from &&
                              ranges.back().to == whole(path).to;
        const bool closed = has_seam && traces.size() == 1;
        if (closed) {
            traces[0].progress.pop_back();
        } else if (has_seam) {
            Trace& last = traces.back();
            last.points.insert(last.points.end(), traces[0].points.begin() + 1, traces[0].points.end());
            last.progress.insert(last.progress.end(), traces[0].progress.begin() + 1, traces[0].progress.end());
            traces.erase(traces.begin());
        }
        for (Trace& trace : traces) {
            Path3 flat = Path2{std::move(trace.points), closed}.mapped(to_3d<Vec2>);
            if (line.stroke.width.varies() || line.color.varies()) {
                Shape& own = varying.emplace_back(Shape{.subpaths = {std::move(flat)}, .stroke = line.stroke});
                own.stroke.width = resampled(line.stroke.width, trace.progress, path.closed());
                own.color = resampled(line.color, trace.progress, path.closed());
            } else {
                line.subpaths.push_back(std::move(flat));
            }
        }
    }

    Camera camera_;
    glm::dmat3 rotation_;
    Box2 window_;
    double tolerance_;
    double pen_;
};

} // namespace

Stroke scaled(Stroke stroke, double factor) {
    std::vector<double> widths{stroke.width.values().begin(), stroke.width.values().end()};
    for (std::vector<double>* lengths : {&widths, &stroke.dash}) {
        std::ranges::for_each(*lengths, [&](double& length) { length *= factor; });
    }
    stroke.width = Profile<double>{std::span<const double>{widths}};
    stroke.dash_offset *= factor;
    return stroke;
}

Path3 placed(const Path3& path, const Affine& transform) {
    return path.mapped([&](Vec3 point) { return Vec3{transform(Vec2{point}), point.z}; });
}

std::optional<Vec2> project(Vec3 point, const Camera& camera) {
    const Vec3 seen = camera.rotation() * (point - camera.eye);
    return seen.z >= camera.near_depth ? std::optional{divided(seen)} : std::nullopt;
}

std::vector<Shape> project(std::span<const Shape> shapes, const Viewport& viewport, const ProjectionOptions& options) {
    check(viewport);
    if (!viewport.camera || !std::isnormal(viewport.transform.determinant()) || !(options.tolerance >= 1e-6)) {
        throw InputError("a projection needs a camera, a lens and a tolerance of at least 1e-6 pixels");
    }
    const Projector projector{viewport, *viewport.camera, options};
    std::vector<std::pair<double, const Shape*>> by_depth;
    for (const Shape& shape : shapes) {
        check(shape);
        if (shape.stroke_paint || (shape.fill && shape.fill->paint)) {
            throw InputError("gradients, patterns and images are flat, and cannot be seen in perspective");
        }
        Box3 box;
        for (const Path3& path : shape.subpaths) {
            box.include(bounds(projector.seen(path, shape.transform)));
        }
        if (!box.empty()) {
            by_depth.emplace_back(box.centre().z, &shape);
        }
    }
    std::ranges::stable_sort(by_depth, std::greater{}, [](const auto& entry) { return entry.first; });
    std::vector<Shape> flat;
    for (const auto& [depth, shape] : by_depth) {
        projector.add(*shape, flat);
    }
    return flat;
}

} // namespace curvet
