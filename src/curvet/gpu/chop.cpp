#include "curvet/gpu/chop.hpp"

#include "curvet/gpu/crop.hpp"
#include "curvet/gpu/turning.hpp"

#include <algorithm>
#include <optional>
#include <cstdlib>
static double P(const char* n, double d) { const char* v = std::getenv(n); return v ? std::atof(v) : d; }

namespace curvet::gpu {
namespace {

/// The fragment shader finds the foot of a pixel's perpendicular reliably in a piece that turns no more than this.
const double least_cone_cosine = P("CONE", 0.1);
/// A step's rectangle is refined when it sags by more than this many pixels: that is about where the pixels saved pay
/// for the triangles added.
const double sag_per_step = P("SAG", 4);
/// How far, in pixels, a chain of steps may be from an edge that it only approximates.
const double edge_tolerance = P("TOL", 0.03);
const double hook = P("HOOK", 0.01);
const double crossed_sag = P("CSAG", 1);
const double belly = P("BELLY", 0.5);
/// Pens stretched by more than this are drawn in fine steps, because a pixel is then long in pen space.
constexpr double flat_pen_stretch = 1.3;
constexpr int max_depth = 200;

/// What one step would be off by, and so how many are needed, when ribs must be followed exactly. An arc of length L
/// that turns by a lies La/8 from its chord; the factor allows for turning that is only roughly even.
double exact_error(const Piece& piece, double turning) {
    const double taper = std::abs(piece.ends[1].radius - piece.ends[0].radius);
    return 1.5 * (piece.length() + piece.radius() * turning + evolute_length(piece) + taper) * turning / 8;
}

class Chopper {
public:
    explicit Chopper(const PatchWriter& writer) : writer_(&writer), stretch_(writer.pen().stretch()) {}

    void chop(const Piece& piece, int depth = 0) const {
        if (depth > max_depth || !is_near_window(piece, *writer_)) {
            return;
        }
        std::optional<double> cut;
        if (cone_cosine(piece.velocity) < least_cone_cosine) {
            cut = halfway_in_turning(piece.velocity);
        } else if (piece.radius() * stretch_ > window_reach) {
            cut = try_to_outline(piece, *writer_) ? std::optional<double>{} : 0.5;
        } else if (piece.length() * stretch_ > window_reach) {
            cut = 0.5;
        } else {
            cut = try_to_write(piece);
        }
        if (cut) {
            chop(piece.between(0, *cut), depth + 1);
            chop(piece.between(*cut, 1), depth + 1);
        }
    }

private:
    /// Whether ribs may cross in a range of t. The margin keeps the inner edge gently curved where they do not.
    [[nodiscard]] static bool crosses(const Piece& piece, double from, double to) {
        from = std::max(from, 0.0);
        to = std::min(to, 1.0);
        return from < to && may_cross(piece.velocity.between(from, to), piece.duration * (to - from), 1.25 * piece.radius());
    }

    /// Each of these writes the piece, or says where to cut it.
    [[nodiscard]] std::optional<double> try_to_write(const Piece& piece) const {
        const double turning = total_turning(piece.velocity);
        const bool has_discs = piece.discs_from < 1 && piece.discs_to > 0 && piece.discs_from < piece.discs_to;
        if (stretch_ > flat_pen_stretch) {
            return try_fine_steps(piece, turning);
        }
        if (piece.is_pivot()) {
            Piece round = piece;
            round.ends[0].round = round.ends[1].round = true;
            writer_->write(round, sheets(piece), piece.radius() * turning * turning / 8 / sag_per_step);
            return {};
        }
        if (!has_discs) {
            return crosses(piece, 0, 1) ? try_fine_steps(piece, turning) : try_coarse_steps(piece, turning, flag_ribbed);
        }
        if (crosses(piece, 0, piece.discs_from)) {
            return piece.discs_from;
        }
        if (crosses(piece, piece.discs_to, 1)) {
            return piece.discs_to;
        }
        return try_coarse_steps(piece, turning, 0);
    }

    [[nodiscard]] static std::uint32_t sheets(const Piece& piece) {
        return piece.outer_side_only ? flag_ribbed : flag_ribbed | flag_both_sheets;
    }

    /// Fine steps follow the evolute, which is an edge of the stroke wherever discs do not hide it.
    [[nodiscard]] std::optional<double> try_fine_steps(const Piece& piece, double turning) const {
        const double swing = piece.radius() * turning * stretch_;
        const bool swing_shows = swing * max_zoom > 4 * edge_tolerance;
        if (swing_shows && !turns_evenly(piece.velocity)) {
            return halfway_in_turning(piece.velocity);
        }
        if (swing_shows && piece.length() * stretch_ > 4 * swing && crosses(piece, 0, 1)) {
            return 0.5;
        }
        const double bend = exact_error(piece, turning) * stretch_ / edge_tolerance;
        if (bend * max_zoom > max_steps * max_steps || is_hard_to_search(piece)) {
            return 0.5;
        }
        Piece ribbed = piece;
        ribbed.ends[0].round = ribbed.ends[1].round = false;
        writer_->write(ribbed, sheets(piece), bend);
        return {};
    }

    /// The fragment shader's first guess of t assumes a speed that changes about linearly.
    [[nodiscard]] static bool is_hard_to_search(const Piece& piece) {
        const auto& [a, b, c] = piece.velocity.legs;
        const Vec2 chord = a + b + c;
        return std::abs(glm::dot(a - 2.0 * b + c, chord)) > belly * 2 * glm::dot(chord, chord);
    }

    /// Coarse steps only have to cover the stroke, since the fragment shader measures the true curve.
    [[nodiscard]] std::optional<double> try_coarse_steps(const Piece& piece, double turning, std::uint32_t flags) const {
        if (is_hard_to_search(piece)) {
            return 0.5;
        }
        const double pen_sag = piece.radius() * turning * turning / 8;
        double bend = (piece.length() * turning / 8 + pen_sag) / sag_per_step;
        if (flags == 0 && crosses(piece, 0, 1)) {
            if (pen_sag * hook * 8 * max_zoom > edge_tolerance && !turns_evenly(piece.velocity)) {
                return halfway_in_turning(piece.velocity);
            }
            bend = std::max(bend, pen_sag / crossed_sag);
        }
        writer_->write(piece, flags, bend * stretch_);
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
