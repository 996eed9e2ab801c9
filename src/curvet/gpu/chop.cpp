#include "curvet/gpu/chop.hpp"

#include "curvet/gpu/crop.hpp"
#include "curvet/gpu/turning.hpp"

#include <algorithm>
#include <optional>

namespace curvet::gpu {
namespace {

// Sags are in pixels. They were tuned against the reference on random paths, and against the time of a frame.

/// A coarse step only has to cover the stroke. At this sag, another step saves as much in pixels as it costs.
constexpr double coarse_sag = 10;
/// The pen's own sag where ribs cross, at which the search for a pixel's foot is still reliable.
constexpr double crossed_sag = 1;
/// Above this sag of the pen, a turn that is crowded into one end of a piece is cut out of it.
constexpr double hook_sag = 0.45;
/// How far a chain of fine steps may be from an edge that it only approximates.
constexpr double fine_sag = 0.05;
/// Pens stretched by more than this are faceted, because a pixel is then long in pen space.
constexpr double flat_pen_stretch = 1.3;
constexpr int max_depth = 200;

/// Where to cut a piece; nothing if it has been dealt with.
using Cut = std::optional<double>;

/// Whether ribs may cross in a range of t. The margin keeps the inner edge gently curved where they do not.
bool crosses(const Piece& piece, double from = 0, double to = 1) {
    from = std::max(from, 0.0);
    to = std::min(to, 1.0);
    return from < to &&
           may_cross(piece.velocity.between(from, to), piece.duration * (to - from), 1.25 * piece.radius());
}

/// The fragment shader's first guess of t assumes a speed that changes about linearly.
bool is_hard_to_search(const Piece& piece) {
    const auto& [a, b, c] = piece.velocity.legs;
    const Vec2 chord = a + b + c;
    return std::abs(glm::dot(a - 2.0 * b + c, chord)) > glm::dot(chord, chord);
}

bool tapers(const Piece& piece) { return piece.ends[0].radius != piece.ends[1].radius; }

std::uint32_t ribbed_flags(const Piece& piece) {
    return piece.outer_side_only ? flag_ribbed : flag_ribbed | flag_both_sheets;
}

class Chopper {
public:
    explicit Chopper(const PatchWriter& writer) : writer_(&writer), stretch_(writer.pen().stretch()) {}

    void chop(const Piece& piece, int depth = 0) const {
        if (depth > max_depth || !is_near_window(piece, *writer_)) {
            return;
        }
        if (const Cut cut = try_to_write(piece)) {
            chop(piece.between(0, *cut), depth + 1);
            chop(piece.between(*cut, 1), depth + 1);
        }
    }

private:
    [[nodiscard]] Cut try_to_write(const Piece& piece) const {
        if (cone_cosine(piece.velocity) < least_cone_cosine) {
            return halfway_in_turning(piece.velocity);
        }
        if (piece.radius() * stretch_ > window_reach) {
            return try_to_outline(piece, *writer_) ? Cut{} : 0.5;
        }
        if (piece.length() * stretch_ > window_reach || is_hard_to_search(piece)) {
            return 0.5;
        }
        if (stretch_ > flat_pen_stretch) {
            return try_fine_steps(piece, true);
        }
        if (piece.is_pivot()) {
            write_pivot(piece);
            return {};
        }
        if (piece.discs_from >= std::min(piece.discs_to, 1.0) || piece.discs_to <= 0) {
            return try_without_discs(piece);
        }
        if (crosses(piece, 0, piece.discs_from)) {
            return piece.discs_from;
        }
        if (crosses(piece, piece.discs_to, 1)) {
            return piece.discs_to;
        }
        return try_with_discs(piece);
    }

    void write_pivot(Piece pivot) const {
        pivot.ends[0].round = pivot.ends[1].round = true;
        writer_->write(pivot, ribbed_flags(pivot), edge_sag(pivot) / coarse_sag);
    }

    [[nodiscard]] Cut try_with_discs(const Piece& piece) const {
        const double turning = total_turning(piece.velocity);
        const double pen_sag = piece.radius() * turning * turning / 8;
        double bend = (piece.length() * turning / 8 + pen_sag) / coarse_sag;
        if (crosses(piece)) {
            // Without round ends, a thin stroke would take a hook's direction for that of the whole pixel.
            const bool thin = piece.radius() < least_round_width_in_eighths / 16.0;
            if ((pen_sag > hook_sag || (thin && turning > 0.4)) && !turns_evenly(piece.velocity)) {
                return halfway_in_turning(piece.velocity);
            }
            bend = std::max(bend, pen_sag / crossed_sag);
        }
        writer_->write(piece, 0, bend * stretch_);
        return {};
    }

    [[nodiscard]] Cut try_without_discs(const Piece& piece) const {
        if (crosses(piece)) {
            return try_fine_steps(piece, tapers(piece));
        }
        // A width is linear in t, so it has no steady slope on screen where the speed changes much.
        if (tapers(piece) && unevenness(piece.velocity) > 1) {
            return total_turning(piece.velocity) > 0.2 ? 0.5 : try_fine_steps(piece, true);
        }
        writer_->write(piece, flag_ribbed, edge_sag(piece) * stretch_ / coarse_sag);
        return {};
    }

    /// Fine steps follow the evolute, which is an edge of the stroke wherever discs do not hide it. Faceted ones
    /// follow the other edges too, and do not measure the curve at all.
    [[nodiscard]] Cut try_fine_steps(Piece piece, bool faceted) const {
        const double swing = piece.radius() * total_turning(piece.velocity);
        if (swing * stretch_ * max_zoom > 4 * fine_sag) {
            // At an inflection the ribs swing furthest, so one must stand there.
            if (const Cut cut = inflection(piece.velocity)) {
                return cut;
            }
            if (!turns_evenly(piece.velocity)) {
                return halfway_in_turning(piece.velocity);
            }
            if (piece.length() > 4 * swing && crosses(piece)) {
                return 0.5;
            }
        }
        const double bend = (edge_sag(piece) * (faceted ? 1 : 0.1) + evolute_sag(piece)) * stretch_ / fine_sag;
        if (bend * max_zoom > max_steps * max_steps) {
            return 0.5;
        }
        piece.ends[0].round = piece.ends[1].round = false;
        writer_->write(piece, ribbed_flags(piece) | (faceted ? flag_faceted : 0U), bend);
        return {};
    }

    const PatchWriter* writer_;
    double stretch_;
};

} // namespace

void chop(const Piece& piece, const PatchWriter& writer) { Chopper{writer}.chop(piece); }

bool needs_ribs_everywhere(const Pen& pen, double radius) {
    return pen.stretch() > flat_pen_stretch || radius * pen.stretch() > window_reach;
}

} // namespace curvet::gpu
