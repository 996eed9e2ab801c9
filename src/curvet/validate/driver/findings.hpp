#pragma once

#include "curvet/validate/check.hpp"
#include "curvet/validate/driver/tessellator.hpp"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

namespace curvet::driver {

/// What is wrong; nothing if all is well.
using Fault = std::optional<std::string>;

template <class... Args> Fault unless(bool holds, fmt::format_string<Args...> format, Args&&... args) {
    return holds ? Fault{} : fmt::format(format, std::forward<Args>(args)...);
}

/// Gathers the failures of each rule into one finding, with the smallest patch that shows it.
class Findings {
public:
    /// The rules, in the order that they are reported. One that is never noted is skipped.
    explicit Findings(std::span<const std::string_view> rules);

    /// Returns whether the patch passed.
    bool note(std::string_view rule, const Patch& patch, const Fault& fault);

    [[nodiscard]] std::vector<Check> checks(std::string_view why_skipped) const;

private:
    struct Finding {
        std::string_view rule;
        std::size_t tried = 0;
        std::size_t failed = 0;
        std::size_t smallest_size = 0;
        std::string smallest{};
    };

    std::vector<Finding> findings_;
};

} // namespace curvet::driver
