#pragma once

#include "curvet/curves/cubic.hpp"
#include "curvet/scene/color.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace curvet::gpu {

/// The part of a scene's curve that a patch draws.
struct Source {
    std::size_t shape = 0;
    std::size_t subpath = 0;
    std::size_t segment = 0;
    double from = 0;
    double to = 0;
    /// The range of t of a straight line that this is part of, and that is redrawn at constant speed.
    std::optional<Vec2> straightened{};
};

struct PieceEnd {
    Vec2 rib{0.0}; ///< The unit tangent that the rib is perpendicular to.
    double radius = 0;
    Color color;
    bool round = false;
    double reach = 0; ///< How far a cap or join that is merged into the piece goes on past it, in radii.
};

/// A stretch of a stroke in pen space, before it is small and simple enough to be a patch.
struct Piece {
    Cubic2 curve;
    Hodograph2 velocity; ///< Directions are taken from here. Times `duration`, it gives the curve's legs.
    double duration = 0; ///< 0 for a pivot, which turns on the spot.
    std::array<PieceEnd, 2> ends;
    /// In this range of t a disc about the curve lies inside the stroke, so only the distance matters and ribs do not.
    double discs_from = HUGE_VAL;
    double discs_to = -HUGE_VAL;
    bool outer_side_only = false;
    std::optional<Source> source{};

    [[nodiscard]] bool is_pivot() const { return duration == 0; }
    [[nodiscard]] double radius() const { return glm::max(ends[0].radius, ends[1].radius); }
    [[nodiscard]] bool has_disc_at(double t) const { return discs_from <= t && t <= discs_to; }

    /// The control polygon's, which is no less than the curve's.
    [[nodiscard]] double length() const {
        return duration *
               (glm::length(velocity.legs[0]) + glm::length(velocity.legs[1]) + glm::length(velocity.legs[2]));
    }

    /// Parts that meet at the same t share their rib exactly.
    [[nodiscard]] Piece between(double from, double to) const {
        Piece part = *this;
        part.curve = curve.between(from, to);
        part.velocity = velocity.between(from, to);
        part.duration = duration * (to - from);
        part.ends = {from == 0 ? ends[0] : inner_end(from), to == 1 ? ends[1] : inner_end(to)};
        part.discs_from = (discs_from - from) / (to - from);
        part.discs_to = (discs_to - from) / (to - from);
        if (source) {
            part.source->from = lerp(source->from, source->to, from);
            part.source->to = lerp(source->from, source->to, to);
        }
        return part;
    }

private:
    [[nodiscard]] PieceEnd inner_end(double t) const {
        return {.rib = glm::normalize(velocity(t)),
                .radius = lerp(ends[0].radius, ends[1].radius, t),
                .color = lerp(ends[0].color, ends[1].color, t),
                .round = has_disc_at(t)};
    }
};

/// A triangle with one corner at `apex` and the others at these offsets from it.
struct Wedge {
    Vec2 apex{0.0};
    std::array<Vec2, 2> sides{};
    Color color;
};

} // namespace curvet::gpu
