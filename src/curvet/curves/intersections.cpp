#include "curvet/curves/intersections.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/contacts.hpp"
#include "curvet/curves/enclosure.hpp"
#include "curvet/curves/path_index.hpp"

#include <algorithm>

namespace curvet {
namespace {

template <Point V> double slack_of(const Cubic<V>& cubic, double tolerance) {
    return std::max(1e-12, tolerance) * cubic.hodograph().longest_leg() + cubic.rounding_noise();
}

/// A segment of no length adds nothing to its neighbours, unless it is all there is.
template <Point V> bool counts(const Path<V>& path, std::size_t segment) {
    return !path.segment(segment).is_point() || (segment == 0 && on_moving_segment(path, {}).segment == 0);
}

/// Gathers contacts, and tells which are the same by their distances along the paths: one at a joint is found from
/// both sides.
template <Point V> class Gatherer {
public:
    Gatherer(const Path<V>& a, const Path<V>& b, double tolerance)
        : a_(a), b_(b), a_lengths_(a), b_lengths_(b), tolerance_(tolerance) {}

    /// Searches the pairs of segments that are near each other and that `wanted(i, j)` accepts.
    template <class Wanted> void search(const Wanted& wanted) {
        const PathIndex<V> index{b_};
        double widest = 0;
        for (std::size_t j = 0; j < b_.segment_count(); ++j) {
            widest = std::max(widest, slack_of(b_.segment(j), tolerance_));
        }
        for (std::size_t i = 0; i < a_.segment_count(); ++i) {
            const Cubic<V> segment = a_.segment(i);
            if (!counts(a_, i)) {
                continue;
            }
            const V margin{std::max(widest, slack_of(segment, tolerance_))};
            for (const std::size_t j : index.segments_near(control_box(segment).grown(margin))) {
                if (wanted(i, j) && counts(b_, j)) {
                    std::ranges::for_each(contacts(segment, b_.segment(j), slack(i, j)),
                                          [&](const Contact& contact) { add(i, j, contact); });
                }
            }
        }
    }

    void add(std::size_t i, std::size_t j, const Contact& contact) {
        const PathParameter first{i, contact.first};
        const PathParameter second{j, contact.second};
        // Each of two reports of one place may be off by more than the slack, on either path.
        const double blur = 8 * slack(i, j) + 1e-15 * (a_lengths_.length() + b_lengths_.length());
        const auto along = [&](const Path<V>& path, const ArcLengthTable<V>& lengths, PathParameter place) {
            const double distance = lengths.distance_at(place);
            return path.closed() && distance >= lengths.length() - blur ? 0 : distance;
        };
        hits_.push_back({{first, second, point_at(a_, first), contact.overlap},
                         along(a_, a_lengths_, first),
                         along(b_, b_lengths_, second),
                         blur});
    }

    /// For a path against itself: drops the joints, and orders the two distances, which the seam may have swapped.
    void fold() {
        std::erase_if(hits_, [](const Hit& hit) { return std::abs(hit.along_a - hit.along_b) <= hit.blur; });
        for (Hit& hit : hits_) {
            if (hit.along_b < hit.along_a) {
                std::swap(hit.along_a, hit.along_b);
            }
        }
    }

    std::vector<Intersection<V>> distinct() {
        std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair{hit.along_a, hit.found.first}; });
        std::vector<Hit> kept;
        for (const Hit& hit : hits_) {
            const auto level = std::ranges::lower_bound(kept, hit.along_a - hit.blur, {}, &Hit::along_a);
            const auto same = std::find_if(
                level, kept.end(), [&](const Hit& other) { return std::abs(other.along_b - hit.along_b) <= hit.blur; });
            if (same == kept.end()) {
                kept.push_back(hit);
            } else {
                same->found.overlap |= hit.found.overlap;
            }
        }
        std::vector<Intersection<V>> result(kept.size());
        std::ranges::transform(kept, result.begin(), &Hit::found);
        std::ranges::sort(result, {}, [](const Intersection<V>& hit) { return std::pair{hit.first, hit.second}; });
        return result;
    }

private:
    struct Hit {
        Intersection<V> found;
        double along_a = 0;
        double along_b = 0;
        double blur = 0;
    };

    [[nodiscard]] double slack(std::size_t i, std::size_t j) const {
        return std::max(slack_of(a_.segment(i), tolerance_), slack_of(b_.segment(j), tolerance_));
    }

    const Path<V>& a_;
    const Path<V>& b_;
    ArcLengthTable<V> a_lengths_;
    ArcLengthTable<V> b_lengths_;
    double tolerance_;
    std::vector<Hit> hits_;
};

} // namespace

template <Point V> std::vector<Intersection<V>> intersections(const Path<V>& a, const Path<V>& b, double tolerance) {
    Gatherer<V> gatherer{a, b, tolerance};
    gatherer.search([](std::size_t, std::size_t) { return true; });
    return gatherer.distinct();
}

template <Point V> std::vector<Intersection<V>> self_intersections(const Path<V>& path, double tolerance) {
    Gatherer<V> gatherer{path, path, tolerance};
    gatherer.search(std::less{});
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        const Cubic<V> segment = path.segment(i);
        const auto contact = loop_contact(segment, slack_of(segment, tolerance));
        if (contact && !is_collinear(segment)) {
            gatherer.add(i, i, *contact);
        }
    }
    gatherer.fold();
    return gatherer.distinct();
}

template std::vector<Intersection<Vec2>> intersections(const Path2&, const Path2&, double);
template std::vector<Intersection<Vec3>> intersections(const Path3&, const Path3&, double);
template std::vector<Intersection<Vec2>> self_intersections(const Path2&, double);
template std::vector<Intersection<Vec3>> self_intersections(const Path3&, double);

} // namespace curvet
