#include "curvet/gpu/repeats.hpp"

#include <algorithm>
#include <unordered_map>

namespace curvet::gpu {
namespace {

/// In pixels of the window. Floats round its points by as much.
constexpr double tolerance = 1.0 / 4096;

/// A shape's control points, in the window, from its first one.
class Outline {
public:
    Outline(const Shape& shape, const Affine& to_window)
        : paths_(&shape.subpaths), placed_(to_window * shape.transform),
          start_(paths_->front().control_points().front()) {}

    [[nodiscard]] Vec2 start() const { return placed_(start_); }

    /// Equal outlines that round to different cells lose only their sharing.
    [[nodiscard]] std::size_t hash() const {
        const std::vector<Vec3>& points = paths_->back().control_points();
        std::size_t sum = paths_->size() * 1009 + points.size();
        for (const std::size_t index : {points.size() / 3, points.size() / 2, points.size() * 3 / 4}) {
            const Vec2 cell = glm::round(offset(points[index]) * 61.0) + 0.5;
            sum = (sum * 31 + std::hash<double>{}(cell.x)) * 31 + std::hash<double>{}(cell.y);
        }
        return sum;
    }

    [[nodiscard]] bool matches(const Outline& other) const {
        const auto are_near = [&](Vec3 own, Vec3 theirs) {
            return glm::all(glm::lessThanEqual(glm::abs(offset(own) - other.offset(theirs)), Vec2{tolerance}));
        };
        return (placed_.linear == other.placed_.linear && *paths_ == *other.paths_) ||
               std::ranges::equal(*paths_, *other.paths_, [&](const Path3& own, const Path3& theirs) {
                   return std::ranges::equal(own.control_points(), theirs.control_points(), are_near);
               });
    }

private:
    [[nodiscard]] Vec2 offset(Vec3 point) const { return placed_.linear * (Vec2{point} - start_); }

    const std::vector<Path3>* paths_;
    Affine placed_;
    Vec2 start_;
};

} // namespace

std::vector<Repeat> find_repeats(std::span<const Shape> shapes, const Affine& to_window) {
    std::vector<Repeat> repeats;
    std::unordered_map<std::size_t, std::size_t> first_with_hash;
    for (std::size_t index = shapes.size(); index-- > 0;) {
        if (!shapes[index].fill || shapes[index].subpaths.empty()) {
            continue;
        }
        const Outline outline{shapes[index], to_window};
        const std::size_t first = first_with_hash.try_emplace(outline.hash(), index).first->second;
        if (const Outline original{shapes[first], to_window}; first != index && outline.matches(original)) {
            repeats.push_back({index, first, outline.start() - original.start()});
        }
    }
    return repeats;
}

} // namespace curvet::gpu
