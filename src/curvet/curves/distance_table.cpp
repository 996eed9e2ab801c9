#include "curvet/curves/distance_table.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/quadrature.hpp"

#include <algorithm>
#include <array>

namespace curvet {
namespace {

/// Chebyshev's extreme points for degree 5, and the points between them, where the error of a fit peaks.
constexpr std::array fitted_shares{0.0, 0.0954915, 0.3454915, 0.6545085, 0.9045085, 1.0};
constexpr std::array checked_shares{0.035, 0.21, 0.5, 0.79, 0.965};

using Samples = std::array<double, fitted_shares.size()>;

/// The polynomial through the points (x, y), by Newton's divided differences.
Polynomial<5> interpolate(const Samples& x, Samples y) {
    for (std::size_t order = 1; order < x.size(); ++order) {
        for (std::size_t i = x.size() - 1; i >= order; --i) {
            y[i] = (y[i] - y[i - 1]) / (x[i] - x[i - order]);
        }
    }
    for (std::size_t order = x.size() - 1; order > 0; --order) {
        for (std::size_t i = order; i < x.size(); ++i) {
            y[i - 1] -= x[order - 1] * y[i];
        }
    }
    return {y};
}

} // namespace

template <Point V> DistanceTable<V>::DistanceTable(Path<V> path, double accuracy) : path_(std::move(path)) {
    for (std::size_t segment = 0; segment < path_.segment_count(); ++segment) {
        const double tolerance = std::max(1e-12, accuracy) * arc_length(path_.segment(segment));
        const QuadratureSteps steps{path_.segment(segment).hodograph(), default_length_accuracy};
        steps.for_each([&](double from, double to) { add_pieces(segment, from, to, tolerance); });
    }
    cells_per_length_ = length_ > 0 ? static_cast<double>(pieces_.size()) / length_ : 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const double end = i + 1 < pieces_.size() ? starts_[i + 1] : length_;
        cells_.resize(static_cast<std::size_t>(end * cells_per_length_) + 1, i);
    }
    cells_.push_back(pieces_.size() - 1);
}

template <Point V> void DistanceTable<V>::add_pieces(std::size_t segment, double from, double to, double tolerance) {
    const Hodograph<V> hodograph = path_.segment(segment).hodograph();
    const double length = quadrature(hodograph, from, to);
    if (!(length > 0)) {
        return;
    }
    Piece piece{.segment = segment, .per_length = 1 / length, .end_t = to, .t = {{from, to - from}}};
    if (length > tolerance) {
        const auto share_at = [&](double t) { return quadrature(hodograph, from, t) / length; };
        Samples ts{};
        Samples shares{};
        std::ranges::transform(fitted_shares, ts.begin(), [&](double share) { return lerp(from, to, share); });
        std::ranges::transform(ts, shares.begin(), share_at);
        piece.t = interpolate(shares, ts);
        // A third of the tolerance allows for the true peaks lying beside the points that are checked.
        const auto fits = [&](double share) {
            const double t = piece.t(share);
            return t >= from && t <= to && std::abs(share_at(t) - share) * length <= tolerance / 3;
        };
        if (!std::ranges::all_of(checked_shares, fits)) {
            add_pieces(segment, from, (from + to) / 2, tolerance);
            add_pieces(segment, (from + to) / 2, to, tolerance);
            return;
        }
    }
    pieces_.push_back(piece);
    starts_.push_back(length_);
    length_ += length;
}

template <Point V> PathParameter DistanceTable<V>::parameter_at(double distance) const {
    if (!(distance > 0 && distance < length_)) {
        return distance > 0 ? whole(path_).to : PathParameter{};
    }
    const auto cell = static_cast<std::size_t>(distance * cells_per_length_);
    const double* start =
        std::upper_bound(starts_.data() + cells_[cell] + 1, starts_.data() + cells_[cell + 1] + 1, distance) - 1;
    const Piece& piece = pieces_[static_cast<std::size_t>(start - starts_.data())];
    const double t = piece.t((distance - *start) * piece.per_length);
    return {piece.segment, glm::clamp(t, piece.t.coefficients[0], piece.end_t)};
}

template class DistanceTable<Vec2>;
template class DistanceTable<Vec3>;

} // namespace curvet
