#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <ctime>
#include <vector>

namespace curvet::bench {

inline constexpr std::size_t timed_passes = 15;

struct Result {
    double nanoseconds = 0; ///< Of processor time for one call, in the median pass.
    double error = 0;       ///< The worst.
};

/// The largest `error(i, answers[i])`. One that is not a number counts as infinite.
template <class Answer, class Error>
[[nodiscard]] double worst(const std::vector<Answer>& answers, const Error& error) {
    double largest = 0;
    for (std::size_t i = 0; i < answers.size(); ++i) {
        const double value = error(i, answers[i]);
        largest = std::isnan(value) ? HUGE_VAL : std::max(largest, value);
    }
    return largest;
}

/// Times passes of `work(i)` for each i below `count`, and judges the answers that the timed calls gave.
template <class Work, class Error>
[[nodiscard]] Result measure(std::size_t count, const Work& work, const Error& error) {
    std::vector<decltype(work(0))> answers(count);
    std::array<double, timed_passes> seconds{};
    for (double& pass : seconds) {
        const std::clock_t start = std::clock();
        for (std::size_t i = 0; i < count; ++i) {
            answers[i] = work(i);
        }
        pass = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(seconds);
    return {1e9 * seconds[timed_passes / 2] / static_cast<double>(count), worst(answers, error)};
}

} // namespace curvet::bench
