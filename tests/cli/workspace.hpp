#pragma once

#include "curvet/scene/image.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace curvet::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs shell commands in a folder of their own, with `curvet` on the path and under the validation layers.
class Workspace : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    [[nodiscard]] std::filesystem::path path(std::string_view name) const { return folder_ / name; }
    [[nodiscard]] Outcome run(std::string_view command) const;

    /// The standard output of a command that must succeed.
    std::string succeed(std::string_view command) const; // NOLINT(modernize-use-nodiscard)

    [[nodiscard]] Image read_png(std::string_view name) const;

private:
    std::filesystem::path folder_;
};

} // namespace curvet::test
