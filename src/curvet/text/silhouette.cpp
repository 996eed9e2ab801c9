#include "curvet/text/silhouette.hpp"

#include "curvet/curves/box.hpp"
#include "curvet/curves/contacts.hpp"

#include <algorithm>

namespace curvet::text {
namespace {

/// Curves this close meet. It allows for the rounding of merged glyphs.
constexpr double slack = 2e-7;
/// How far to each side of a piece the fill is looked for. Were it far beyond the slack, two curves could be too
/// far apart to cut each other, and yet both count as the edge.
constexpr double probe = 4e-7;
/// Where curves meet at a fine angle the probes blur the place, so ends this close are joined.
constexpr double joining_gap = 1e-3;

struct Segment {
    Cubic2 curve;
    Box2 box;
    std::vector<double> cuts{0, 1};
};

struct Contour {
    std::vector<Segment> segments{};
    Box2 box{};
    std::vector<const Contour*> neighbours{}; ///< With itself.
    std::vector<Cubic2> edge{};               ///< The pieces that are kept, with the fill on their right.
};

/// The signed crossings of a ray from the point towards +x.
int crossings(const Cubic2& curve, Vec2 point) {
    int sum = 0;
    double from = 0;
    const auto add_until = [&](double to) {
        const bool starts_above = curve(from).y <= point.y;
        if (starts_above != (curve(to).y <= point.y)) {
            double before = from;
            double after = to;
            for (int step = 0; step < 32; ++step) {
                const double middle = (before + after) / 2;
                ((curve(middle).y <= point.y) == starts_above ? before : after) = middle;
            }
            const int sign = starts_above ? 1 : -1;
            sum += curve(before).x > point.x ? sign : 0;
        }
        from = to;
    };
    std::ranges::for_each(sign_changes(curve.hodograph().component(1)), add_until);
    add_until(1);
    return sum;
}

bool is_filled(Vec2 point, const Contour& near) {
    const Box2 ray{point, {HUGE_VAL, point.y}};
    int winding = 0;
    for (const Contour* contour : near.neighbours) {
        for (const Segment& segment : contour->segments) {
            winding += segment.box.overlaps(ray) ? crossings(segment.curve, point) : 0;
        }
    }
    return winding != 0;
}

Contour contour_of(const Path3& path) {
    Contour contour;
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        const Cubic2 curve = plan(path.segment(i));
        contour.box.include(contour.segments.emplace_back(Segment{curve, bounds(curve).grown(Vec2{2 * probe})}).box);
    }
    return contour;
}

void cut(Contour& a, Contour& b) {
    for (Segment& first : a.segments) {
        for (Segment& second : b.segments) {
            if ((&a != &b || &first < &second) && first.box.overlaps(second.box)) {
                for (const Contact& contact : contacts(first.curve, second.curve, slack)) {
                    first.cuts.push_back(contact.first);
                    second.cuts.push_back(contact.second);
                }
            }
        }
    }
}

std::vector<Cubic2> pieces_of(Segment segment) {
    std::ranges::sort(segment.cuts);
    std::vector<Cubic2> pieces;
    double from = 0;
    const auto is_long = [&](double start, double end) {
        return segment.curve.between(start, end).hodograph().longest_leg() > slack;
    };
    for (const double to : segment.cuts) {
        if (is_long(from, to) && (to == 1 || is_long(to, 1))) {
            pieces.push_back(segment.curve.between(from, to));
            from = to;
        }
    }
    return pieces;
}

bool is_kept_already(const Cubic2& piece, const Contour& near) {
    return std::ranges::any_of(near.neighbours, [&](const Contour* contour) {
        return std::ranges::any_of(contour->edge, [&](const Cubic2& kept) {
            return std::ranges::equal(kept.points, piece.points,
                                      [](Vec2 a, Vec2 b) { return largest_magnitude(a - b) < probe; });
        });
    });
}

/// Returns whether the whole contour is edge.
bool find_edge(Contour& contour) {
    bool is_whole = true;
    for (const Segment& segment : contour.segments) {
        for (Cubic2 piece : pieces_of(segment)) {
            const Vec2 aside = perpendicular(piece.tangent(0.5)) * probe;
            const bool right = is_filled(piece(0.5) + aside, contour);
            const bool left = is_filled(piece(0.5) - aside, contour);
            if (left) {
                std::ranges::reverse(piece.points);
            }
            if (left != right && !is_kept_already(piece, contour)) {
                contour.edge.push_back(piece);
            } else {
                is_whole = false;
            }
        }
    }
    return is_whole;
}

/// Joins runs of control points, each to the one that starts nearest to its end.
void add_chains(std::vector<Path3>& paths, std::vector<std::vector<Vec2>> runs) {
    while (!runs.empty()) {
        std::vector<Vec2> chain = std::move(runs.back());
        runs.pop_back();
        const auto gap_to = [&](const std::vector<Vec2>& run) { return glm::distance(chain.back(), run.front()); };
        while (!runs.empty()) {
            const auto next = std::ranges::min_element(runs, {}, gap_to);
            if (gap_to(*next) >= std::min(joining_gap, gap_to(chain))) {
                break;
            }
            chain.insert(chain.end(), next->begin() + 1, next->end());
            runs.erase(next);
        }
        const bool closed = gap_to(chain) < joining_gap;
        if (closed) {
            chain.back() = chain.front();
        }
        paths.push_back(Path2{chain, closed}.mapped(to_3d<Vec2>));
    }
}

} // namespace

std::vector<Path3> silhouette(const std::vector<Path3>& contours) {
    std::vector<Contour> all;
    std::ranges::transform(contours, std::back_inserter(all), contour_of);
    for (Contour& a : all) {
        for (Contour& b : all) {
            if (a.box.overlaps(b.box)) {
                a.neighbours.push_back(&b);
                if (&a <= &b) {
                    cut(a, b);
                }
            }
        }
    }
    std::vector<Path3> paths;
    std::vector<std::vector<Vec2>> runs;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (find_edge(all[i])) {
            paths.push_back(contours[i]);
            continue;
        }
        for (const Cubic2& piece : all[i].edge) {
            if (runs.empty() || runs.back().back() != piece.points.front()) {
                runs.emplace_back();
            }
            append_segment(runs.back(), piece);
        }
    }
    add_chains(paths, std::move(runs));
    return paths;
}

} // namespace curvet::text
