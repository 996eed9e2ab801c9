#pragma once

#include "curvet/validate/check.hpp"

#include <gtest/gtest.h>

#include <string>

namespace curvet::test {

/// A line for each check that failed.
inline std::string failures(const Subject& subject) {
    std::string text;
    for (const Check& check : subject.checks) {
        if (check.status == Status::fail) {
            text.append(check.name).append(": ").append(check.detail).append("\n");
        }
    }
    return text;
}

/// For planting a fault in source text, which must hold `right`.
inline std::string replaced(std::string text, std::string_view right, std::string_view wrong) {
    const std::size_t at = text.find(right);
    EXPECT_NE(at, std::string::npos) << "there is no " << right;
    return at == std::string::npos ? text : text.replace(at, right.size(), wrong);
}

} // namespace curvet::test
