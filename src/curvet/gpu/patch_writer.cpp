#include "curvet/gpu/patch_writer.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <glm/packing.hpp>

#include <algorithm>

namespace curvet::gpu {

void PatchWriter::write(const Piece& piece, std::uint32_t flags, double bend) const {
    check_patch_count(block_->patches.size() + 1);
    // Legs too short to see still give directions, so they must survive as floats.
    const double duration = std::max(piece.duration, 1e-9 / piece.velocity.longest_leg());
    const auto& legs = piece.velocity.legs;
    const auto& [start, end] = piece.ends;
    flags |= flags_ | (start.round ? flag_round_start : 0U) | (end.round ? flag_round_end : 0U);
    block_->patches.push_back({
        .ends = {pen_.to_pixels(piece.curve.points[0]), pen_.to_pixels(piece.curve.points[3])},
        .legs = {legs[0] * duration, legs[1] * duration, legs[2] * duration},
        .pen_axis = pen_.axis(),
        .ribs = {start.rib, end.rib},
        .radii = {static_cast<float>(start.radius), static_cast<float>(end.radius)},
        .reaches = {static_cast<float>(start.reach), static_cast<float>(end.reach)},
        .colors = {glm::packUnorm4x8(start.color.straight()), glm::packUnorm4x8(end.color.straight())},
        .flags_and_path = flags << path_bits | path_,
        .bend = static_cast<float>(bend),
    });
    if (block_->keeps_sources) {
        block_->sources.push_back(piece.source);
    }
}

/// A wedge is a piece of no length that points along the far side of the triangle, with the other sides as its ribs.
void PatchWriter::write(const Wedge& wedge) const {
    const auto& [first, second] = wedge.sides;
    const Vec2 along = glm::normalize(second - first);
    const double height = cross(first, along);
    if (!(std::abs(height) > 1e-7 * std::max(glm::length(first), glm::length(second)))) {
        return;
    }
    const auto end = [&](Vec2 side) {
        return PieceEnd{.rib = perpendicular(glm::normalize(side)) * glm::sign(height),
                        .radius = std::abs(height),
                        .color = wedge.color,
                        .reach = std::abs(glm::dot(side, along) / height)};
    };
    const Piece piece{.curve = Cubic2::line(wedge.apex, wedge.apex),
                      .velocity = {{along, along, along}},
                      .ends = {end(first), end(second)}};
    // Wedges meet along ribs that are computed apart, so they need the overlap that dashes go without.
    PatchWriter{*block_, pen_, path_, flags_ & ~std::uint32_t{flag_dashed}}.write(piece, flag_ribbed, 0);
}

void check_patch_count(std::size_t count) {
    constexpr std::size_t limit = (std::size_t{1} << path_bits) - 1;
    if (count > limit) {
        throw InputError(fmt::format("the scene is too large: it has more than {} pieces of curve in view", limit));
    }
}

} // namespace curvet::gpu
