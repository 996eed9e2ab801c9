#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace curvet {

struct ReadOptions {
    /// Whether CSV waypoints form a loop. By default that is judged from where they end.
    std::optional<bool> closed{};
    /// If set, what curvet cannot draw is left out and reported here. Otherwise it is an error.
    std::function<void(const std::string&)> on_unsupported{};
};

/// The file being read, for messages.
struct Origin {
    std::string name;
    ReadOptions options{};

    /// Throws InputError. Lines count from 1.
    [[noreturn]] void fail(std::size_t line, std::string_view message) const;

    /// Reports a feature that cannot be drawn, and returns only if it may be skipped.
    void unsupported(std::size_t line, std::string_view feature) const;
};

} // namespace curvet
