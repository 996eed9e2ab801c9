#include "curvet/validate/driver/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::driver {

Findings::Findings(std::span<const std::string_view> rules) {
    for (const std::string_view rule : rules) {
        findings_.push_back({rule});
    }
}

bool Findings::note(std::string_view rule, const Patch& patch, const Fault& fault) {
    Finding& finding = *std::ranges::find(findings_, rule, &Finding::rule);
    ++finding.tried;
    if (fault && (finding.failed++ == 0 || patch.expected.vertices < finding.smallest_size)) {
        finding.smallest_size = patch.expected.vertices;
        finding.smallest = fmt::format("{}: {}", describe(patch.mode, patch.levels), *fault);
    }
    return !fault;
}

std::vector<Check> Findings::checks(std::string_view why_skipped) const {
    std::vector<Check> checks;
    for (const auto& [rule, tried, failed, size, smallest] : findings_) {
        Check& check = checks.emplace_back(Check{std::string{rule}, Status::skip, std::string{why_skipped}});
        if (tried > 0) {
            check.status = status_of(failed == 0);
            check.detail = failed == 0
                               ? fmt::format("holds for {} patches", tried)
                               : fmt::format("{} of {} patches fail; the smallest is {}", failed, tried, smallest);
        }
    }
    return checks;
}

} // namespace curvet::driver
