#include "curvet/road/road_profile.hpp"

#include <algorithm>

namespace curvet {
namespace {

/// The same cubic in the distance from another station.
Polynomial<3> restarted(const RoadProfile::Piece& piece, double start) {
    const double shift = start - piece.start;
    const Polynomial<2> slope = piece.cubic.derivative();
    return {{piece.cubic(shift), slope(shift), slope.derivative()(shift) / 2, piece.cubic.coefficients[3]}};
}

/// The harmonic mean is at most twice the lesser slope, and below three times a cubic cannot overshoot.
double monotone_slope(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

} // namespace

RoadProfile::RoadProfile(std::vector<Piece> pieces) {
    std::ranges::stable_sort(pieces, {}, &Piece::start);
    for (const Piece& piece : pieces) {
        if (!pieces_.empty() && pieces_.back().start == piece.start) {
            pieces_.pop_back();
        }
        pieces_.push_back(piece);
    }
}

RoadProfile RoadProfile::through(std::span<const double> stations, std::span<const double> values, bool closed) {
    std::vector<Piece> pieces;
    std::vector<double> lengths;
    std::vector<double> chords;
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        if (const double length = stations[i + 1] - stations[i]; length > 0) {
            pieces.push_back({stations[i], {{values[i]}}});
            lengths.push_back(length);
            chords.push_back((values[i + 1] - values[i]) / length);
        }
    }
    if (pieces.empty() || std::ranges::all_of(values, [&](double value) { return value == values.front(); })) {
        return values.empty() ? RoadProfile{} : RoadProfile{values.front()};
    }
    const std::size_t last = chords.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const double chord = chords[i];
        const double from = monotone_slope(i > 0 ? chords[i - 1] : chords[closed ? last : 0], chord);
        const double to = monotone_slope(chord, i < last ? chords[i + 1] : chords[closed ? 0 : last]);
        auto& coefficients = pieces[i].cubic.coefficients;
        coefficients = {coefficients[0], from, (3 * chord - 2 * from - to) / lengths[i],
                        (from + to - 2 * chord) / (lengths[i] * lengths[i])};
    }
    return RoadProfile{std::move(pieces)};
}

RoadProfile::Piece RoadProfile::piece_at(double station) const {
    const auto after = std::ranges::upper_bound(pieces_, station, {}, &Piece::start);
    if (after == pieces_.begin()) {
        return {station, {{pieces_.empty() ? 0 : after->cubic.coefficients[0]}}};
    }
    return *(after - 1);
}

double RoadProfile::operator()(double station) const {
    const Piece piece = piece_at(station);
    return piece.cubic(station - piece.start);
}

double RoadProfile::slope(double station) const {
    const Piece piece = piece_at(station);
    return piece.cubic.derivative()(station - piece.start);
}

RoadProfile RoadProfile::plus(const RoadProfile& other, double factor) const {
    std::vector<Piece> sum = pieces_;
    sum.insert(sum.end(), other.pieces_.begin(), other.pieces_.end());
    for (Piece& piece : sum) {
        piece.cubic = restarted(piece_at(piece.start), piece.start);
        piece.cubic.add(restarted(other.piece_at(piece.start), piece.start), factor);
    }
    return RoadProfile{std::move(sum)};
}

} // namespace curvet
