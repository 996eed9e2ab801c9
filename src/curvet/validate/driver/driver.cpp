#include "curvet/validate/driver/driver.hpp"

#include "curvet/validate/driver/invariance.hpp"
#include "curvet/validate/driver/large_draws.hpp"
#include "curvet/validate/driver/patch_rules.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace curvet::driver {
namespace {

/// Every whole level, a fraction between each two, and levels beyond the limit. None is within rounding of a level at
/// which the count changes, where devices differ harmlessly.
std::vector<Levels> rising_levels(int max_level) {
    std::vector<Levels> levels;
    for (int whole = 1; whole <= max_level + 2; ++whole) {
        const auto level = static_cast<float>(whole);
        levels.push_back(Levels::all(level));
        levels.push_back({{level - 0.75F, level - 0.5F, level - 0.25F, level}, {level - 0.375F, 3}});
    }
    for (const float beyond : {1000.0F, 1e30F, HUGE_VALF}) {
        levels.push_back({{beyond, beyond, 2, beyond}, {3, beyond}});
        levels.push_back({{2, 3, beyond, 4}, {beyond, 2}});
    }
    return levels;
}

/// Small patches with unequal levels. They come from few values, so that many share an edge or an interior.
std::vector<Levels> mixed_levels() {
    constexpr std::array outer{0.3F, 1.0F, 2.0F, 2.5F, 3.0F, 4.25F, 7.0F, 11.75F};
    constexpr std::array inner{-1.0F, 0.0F, 1.0F, 2.0F, 3.0F, 4.5F, 8.0F};
    std::minstd_rand engine; // NOLINT(bugprone-random-generator-seed): every run must try the same patches.
    std::vector<Levels> levels(300);
    for (Levels& patch : levels) {
        std::ranges::generate(patch.outer, [&] { return outer.at(engine() % outer.size()); });
        std::ranges::generate(patch.inner, [&] { return inner.at(engine() % inner.size()); });
    }
    for (std::size_t edge = 0; edge < 4; ++edge) {
        for (const float level : {0.0F, -0.0F, -0.42F, -HUGE_VALF, 2.0F}) {
            levels.emplace_back(Levels::all(1)).outer[edge] = level;
            levels.emplace_back(Levels::all(5)).outer[edge] = level;
        }
    }
    levels.push_back(Levels::all(1));
    return levels;
}

class Suite {
public:
    explicit Suite(const Tessellator& tessellator)
        : tessellator_(&tessellator), invariance_(tessellator.shows_primitives, invariants_),
          precision_{"Distance from even spacing",
                     "level",
                     {1, tessellator.max_level},
                     std::vector(static_cast<std::size_t>(tessellator.max_level), 0.0),
                     coordinate_tolerance} {}

    void run(const Mode& mode) {
        for (const Patch& patch : tessellate(*tessellator_, mode, rising_levels(tessellator_->max_level))) {
            note_precision(patch);
            static_cast<void>(is_right(patch));
        }
        // Only patches that are right are compared with their variants.
        std::vector<Patch> patches = tessellate(*tessellator_, mode, mixed_levels());
        std::erase_if(patches, [&](const Patch& patch) { return !is_right(patch); });
        for_each_variant(patches, mode,
                         [&](const Patch& first, const Patch& again) { invariance_.compare_repeated(first, again); });
        if (tessellator_->has_isolines_and_points) {
            Mode points = mode;
            points.points = true;
            for_each_variant(patches, points, [&](const Patch& plain, const Patch& dots) {
                rules_.note("point mode", dots, check_points(plain, dots));
            });
        }
        for (const auto& [clockwise, lower_left] : {std::pair{true, false}, {false, true}, {true, true}}) {
            if (mode.domain != Domain::isolines) {
                const Mode turned{mode.domain, mode.spacing, clockwise, false, lower_left};
                for_each_variant(patches, turned, [&](const Patch& plain, const Patch& other) {
                    if (check_patch(other, tessellator_->shows_primitives, rules_) && !turned.lower_left_origin) {
                        invariance_.compare_windings(plain, other);
                    }
                });
            }
        }
    }

    [[nodiscard]] std::vector<Subject> subjects() const {
        const char* why = tessellator_->shows_primitives ? "no patch got as far as this rule"
                                                         : "this needs transform feedback, or no patch got as far";
        return {{.name = "patches",
                 .checks = rules_.checks(why),
                 .plots = {precision_},
                 .severity = std::ranges::max(precision_.errors) / precision_.limit},
                {"invariance", invariants_.checks(why)}};
    }

private:
    bool is_right(const Patch& patch) {
        const bool right = check_patch(patch, tessellator_->shows_primitives, rules_);
        if (right) {
            invariance_.see(patch);
        }
        return right;
    }

    template <class Compare>
    void for_each_variant(const std::vector<Patch>& patches, const Mode& mode, const Compare& compare) const {
        std::vector<Levels> levels;
        std::ranges::transform(patches, std::back_inserter(levels), &Patch::levels);
        const std::vector<Patch> variants = tessellate(*tessellator_, mode, levels);
        for (std::size_t i = 0; i < patches.size(); ++i) {
            compare(patches[i], variants[i]);
        }
    }

    [[nodiscard]] Fault check_points(const Patch& plain, const Patch& dots) const {
        if (dots.distinct != plain.distinct) {
            return fmt::format("its {} points are not the {} vertices that it has without point mode",
                               dots.distinct.size(), plain.distinct.size());
        }
        if (tessellator_->shows_primitives && !dots.expected.may_collapse &&
            dots.coords.size() != dots.distinct.size()) {
            return "a point comes twice";
        }
        return {};
    }

    void note_precision(const Patch& patch) {
        if (patch.mode.domain != Domain::isolines && patch.mode.spacing == Spacing::equal) {
            double& worst = precision_.errors.at(static_cast<std::size_t>(patch.expected.outer[0].segments - 1));
            worst = std::max(worst, static_cast<double>(unevenness(edge_positions(patch, 0))));
        }
    }

    const Tessellator* tessellator_;
    Findings rules_{patch_rule_names};
    Findings invariants_{invariance_rule_names};
    Invariance invariance_;
    Plot precision_;
};

} // namespace

std::vector<Subject> validate(const Tessellator& tessellator) {
    Suite suite{tessellator};
    for (const Domain domain : {Domain::triangles, Domain::quads, Domain::isolines}) {
        for (const Spacing spacing : {Spacing::equal, Spacing::fractional_even, Spacing::fractional_odd}) {
            if (domain != Domain::isolines || tessellator.has_isolines_and_points) {
                suite.run({domain, spacing});
            }
        }
    }
    std::vector<Subject> subjects = suite.subjects();
    if (!tessellator.has_isolines_and_points) {
        subjects.front().checks.push_back({"isolines", Status::skip, "a portability subset need not have them"});
    }
    subjects.push_back(check_large_draws(tessellator));
    return subjects;
}

} // namespace curvet::driver
