#include "curvet/curves/contacts.hpp"

#include "curvet/curves/enclosure.hpp"
#include "curvet/curves/nearest.hpp"

#include <algorithm>
#include <array>

namespace curvet {
namespace {

struct Stretch {
    double from = 0;
    double to = 1;

    [[nodiscard]] bool touches(Stretch other) const { return from <= other.to && other.from <= to; }
    [[nodiscard]] Stretch joined(Stretch other) const { return {std::min(from, other.from), std::max(to, other.to)}; }
};

/// The multiples of u and v whose difference comes nearest to `gap`. They are not finite if u and v are parallel.
template <Point V> Vec2 closing_steps(V u, V v, V gap) {
    const Vec3 normal = glm::cross(to_3d(u), to_3d(v));
    return Vec2{glm::dot(glm::cross(to_3d(gap), to_3d(v)), normal),
                glm::dot(glm::cross(to_3d(gap), to_3d(u)), normal)} /
           glm::dot(normal, normal);
}

/// The nearest points of the two chords. One is an end, unless the chords pass each other.
template <Point V> std::pair<V, V> nearest_on_chords(const Cubic<V>& a, const Cubic<V>& b) {
    const V a0 = a.points[0];
    const V a1 = a.points[3];
    const V b0 = b.points[0];
    const V b1 = b.points[3];
    const double share = closing_steps(a1 - a0, b1 - b0, b0 - a0).x;
    const V passing = share > 0 && share < 1 ? lerp(a0, a1, share) : a0;
    return std::ranges::min({std::pair{passing, foot_on_segment(b0, b1, passing)},
                             {a0, foot_on_segment(b0, b1, a0)},
                             {a1, foot_on_segment(b0, b1, a1)},
                             {foot_on_segment(a0, a1, b0), b0},
                             {foot_on_segment(a0, a1, b1), b1}},
                            {}, [](const std::pair<V, V>& ends) { return glm::distance(ends.first, ends.second); });
}

template <Point V> class ContactSearch {
public:
    ContactSearch(const Cubic<V>& a, const Cubic<V>& b, double slack) : a_(a), b_(b), slack_(slack) {}

    std::vector<Contact> run() {
        std::vector<Contact> found = end_contacts();
        if (const auto shared = mark_overlap(found)) {
            const auto [on_a, on_b] = *shared;
            search({0, on_a.from}, {});
            search({on_a.to, 1}, {});
            search(on_a, {0, on_b.from});
            search(on_a, {on_b.to, 1});
        } else {
            search({}, {});
        }
        const std::vector<Contact> ends = found;
        for (const Touch& touch : merged_touches()) {
            if (std::ranges::none_of(ends, [&](const Contact& end) { return touch.holds(end); })) {
                found.push_back(polished(touch));
            }
        }
        return found;
    }

private:
    /// Two stretches that come within the slack, and where they are nearest.
    struct Touch {
        Stretch on_a;
        Stretch on_b;
        Contact best;

        [[nodiscard]] bool holds(const Contact& contact) const {
            return on_a.touches({contact.first, contact.first}) && on_b.touches({contact.second, contact.second});
        }
    };

    [[nodiscard]] double gap(const Contact& contact) const {
        return glm::distance(a_(contact.first), b_(contact.second));
    }

    [[nodiscard]] std::vector<Contact> end_contacts() const {
        std::vector<Contact> found;
        for (const double end : {0.0, 1.0}) {
            found.push_back({end, nearest(b_, a_(end)).place.t});
            found.push_back({nearest(a_, b_(end)).place.t, end});
        }
        std::erase_if(found, [&](const Contact& contact) { return !(gap(contact) <= slack_); });
        return found;
    }

    /// A shared stretch runs between two of the ends. Different cubics meet in at most nine points, so ten prove it.
    std::optional<std::pair<Stretch, Stretch>> mark_overlap(std::vector<Contact>& ends) const {
        if (ends.empty()) {
            return std::nullopt;
        }
        const auto [first, last] = std::ranges::minmax_element(ends, {}, &Contact::first);
        const Cubic<V> on_a = a_.between(first->first, last->first);
        const Cubic<V> on_b = b_.between(first->second, last->second);
        bool shared = on_a.hodograph().longest_leg() > slack_;
        for (int i = 1; i < 10 && shared; ++i) {
            shared = nearest(on_b, on_a(i / 10.0)).distance <= slack_;
        }
        if (!shared) {
            return std::nullopt;
        }
        first->overlap = last->overlap = true;
        return std::pair{Stretch{first->first, last->first},
                         Stretch{std::min(first->second, last->second), std::max(first->second, last->second)}};
    }

    /// Each stretch lies in a capsule round its chord. The fatter is halved until the capsules part or are thin.
    void search(Stretch on_a, Stretch on_b) {
        const Cubic<V> a = a_.between(on_a.from, on_a.to);
        const Cubic<V> b = b_.between(on_b.from, on_b.to);
        const double a_radius = chord_deviation(a);
        const double b_radius = chord_deviation(b);
        const auto [from, to] = nearest_on_chords(a, b);
        if (!(glm::distance(from, to) <= a_radius + b_radius + slack_)) {
            return;
        }
        if (a_radius + b_radius <= slack_ / 4) {
            touches_.push_back({on_a,
                                on_b,
                                {lerp(on_a.from, on_a.to, nearest(a, from).place.t),
                                 lerp(on_b.from, on_b.to, nearest(b, to).place.t)}});
        } else if (a_radius > b_radius) {
            const double middle = (on_a.from + on_a.to) / 2;
            search({on_a.from, middle}, on_b);
            search({middle, on_a.to}, on_b);
        } else {
            const double middle = (on_b.from + on_b.to) / 2;
            search(on_a, {on_b.from, middle});
            search(on_a, {middle, on_b.to});
        }
    }

    /// Curves that graze each other touch along a run of neighbouring stretches, which is one contact.
    std::vector<Touch> merged_touches() {
        std::ranges::sort(touches_, {}, [](const Touch& touch) { return touch.on_a.from; });
        std::vector<Touch> merged;
        for (Touch touch : touches_) {
            for (std::size_t i = merged.size(); i > 0; --i) {
                const Touch other = merged[i - 1];
                if (touch.on_a.touches(other.on_a) && touch.on_b.touches(other.on_b)) {
                    touch = {touch.on_a.joined(other.on_a), touch.on_b.joined(other.on_b),
                             gap(touch.best) < gap(other.best) ? touch.best : other.best};
                    merged.erase(merged.begin() + static_cast<std::ptrdiff_t>(i - 1));
                }
            }
            merged.push_back(touch);
        }
        return merged;
    }

    /// Newton's method, for as long as it helps.
    [[nodiscard]] Contact polished(const Touch& touch) const {
        Contact best = touch.best;
        for (int iteration = 0; iteration < 8; ++iteration) {
            const Vec2 step =
                closing_steps(a_.derivative(best.first), b_.derivative(best.second), b_(best.second) - a_(best.first));
            const Contact next{best.first + step.x, best.second + step.y};
            if (!touch.holds(next) || !(gap(next) < gap(best))) {
                break;
            }
            best = next;
        }
        return best;
    }

    Cubic<V> a_;
    Cubic<V> b_;
    double slack_;
    std::vector<Touch> touches_;
};

} // namespace

template <Point V> std::vector<Contact> contacts(const Cubic<V>& a, const Cubic<V>& b, double slack) {
    // Near the origin, rounding is small beside any slack that is worth asking for.
    Cubic<V> local_a;
    Cubic<V> local_b;
    for (std::size_t i = 0; i < a.points.size(); ++i) {
        local_a.points[i] = a.points[i] - a.points[0];
        local_b.points[i] = b.points[i] - a.points[0];
    }
    return ContactSearch<V>{local_a, local_b, slack}.run();
}

template <Point V> std::optional<Contact> loop_contact(const Cubic<V>& cubic, double slack) {
    // For a t^3 + b t^2 + c t, equal points at s and t mean a (s^2 + s t + t^2) + b (s + t) + c = 0.
    const auto [start, middle, end] = cubic.hodograph().legs;
    const Vec2 sums = closing_steps((end - middle) - (middle - start), (start - middle) * 3.0, start * -3.0);
    const double spread = std::sqrt(4 * sums.x - 3 * sums.y * sums.y);
    const Contact contact{std::clamp((sums.y - spread) / 2, 0.0, 1.0), std::clamp((sums.y + spread) / 2, 0.0, 1.0)};
    return glm::distance(cubic(contact.first), cubic(contact.second)) <= slack ? std::optional{contact} : std::nullopt;
}

template std::vector<Contact> contacts(const Cubic2&, const Cubic2&, double);
template std::vector<Contact> contacts(const Cubic3&, const Cubic3&, double);
template std::optional<Contact> loop_contact(const Cubic2&, double);
template std::optional<Contact> loop_contact(const Cubic3&, double);

} // namespace curvet
