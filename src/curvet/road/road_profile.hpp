#pragma once

#include "curvet/curves/polynomial.hpp"

#include <span>
#include <vector>

namespace curvet {

/// A number that varies with the station, as cubics that each start afresh. With none it is 0 everywhere.
class RoadProfile {
public:
    struct Piece {
        double start = 0;
        Polynomial<3> cubic{}; ///< In the distance from `start`.

        bool operator==(const Piece& other) const {
            return start == other.start && cubic.coefficients == other.cubic.coefficients;
        }
    };

    RoadProfile() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): `.width = 3.5` should read as it does.
    RoadProfile(double constant) : pieces_{{0, {{constant}}}} {}
    /// Of pieces that start together, the last counts. Before the first, its starting value holds.
    explicit RoadProfile(std::vector<Piece> pieces);

    /// Through a value at each station, without corners and without overshooting. The stations must not fall.
    [[nodiscard]] static RoadProfile through(std::span<const double> stations, std::span<const double> values,
                                             bool closed = false);

    /// In rising order.
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

    /// The piece in force at a station. At a break it is the later one.
    [[nodiscard]] Piece piece_at(double station) const;

    [[nodiscard]] double operator()(double station) const;
    [[nodiscard]] double slope(double station) const;

    /// This plus `factor` times the other, exactly.
    [[nodiscard]] RoadProfile plus(const RoadProfile& other, double factor = 1) const;

    bool operator==(const RoadProfile&) const = default;

private:
    std::vector<Piece> pieces_;
};

} // namespace curvet
