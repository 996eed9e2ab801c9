#pragma once

#include "curvet/curves/places.hpp"

#include <cstddef>
#include <vector>

namespace curvet {

/// Finds the place at a distance along a path in constant time, on average over distances. It owns its path and
/// neither can change, so it is never stale. ArcLengthTable is slower, but exact and converts both ways.
template <Point V> class DistanceTable {
public:
    /// A look-up is off by at most `accuracy` times the length of the segment that it lands on, down to 1e-12.
    explicit DistanceTable(Path<V> path, double accuracy = 1e-6);

    [[nodiscard]] const Path<V>& path() const { return path_; }
    [[nodiscard]] double length() const { return length_; }

    /// Distances are clamped to the path.
    [[nodiscard]] PathParameter parameter_at(double distance) const;
    [[nodiscard]] V point_at(double distance) const { return curvet::point_at(path_, parameter_at(distance)); }
    [[nodiscard]] V tangent_at(double distance) const { return curvet::tangent_at(path_, parameter_at(distance)); }

private:
    /// A stretch of one segment, on which t is a polynomial in the share of the stretch's length.
    struct Piece {
        std::size_t segment = 0;
        double per_length = 0;
        double end_t = 0;
        Polynomial<5> t;
    };

    void add_pieces(std::size_t segment, double from, double to, double tolerance);

    Path<V> path_;
    double length_ = 0;
    std::vector<Piece> pieces_;
    std::vector<double> starts_;     ///< The distance to each piece.
    std::vector<std::size_t> cells_; ///< For equal cells of distance, the last piece that starts in an earlier one.
    double cells_per_length_ = 0;
};

} // namespace curvet
