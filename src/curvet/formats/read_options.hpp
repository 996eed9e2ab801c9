#pragma once

#include <cstddef>
#include <filesystem>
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
    /// An SVG may read the files under this folder, as well as those under its own.
    std::optional<std::filesystem::path> resource_root{};
    /// Is told of what is drawn but may surprise, such as a character that no font has.
    std::function<void(const std::string&)> on_warning{};
};

/// The file being read, for messages.
struct Origin {
    std::string name;
    ReadOptions options{};
    /// Where it lies. Text that has no folder can refer only to files under the resource root.
    std::optional<std::filesystem::path> folder{};

    /// Throws InputError. Lines count from 1.
    [[noreturn]] void fail(std::size_t line, std::string_view message) const;

    /// Reports a feature that cannot be drawn, and returns only if it may be skipped.
    void unsupported(std::size_t line, std::string_view feature) const;

    /// The same for a thing that the file refers to, and that cannot be had.
    void unusable(std::size_t line, std::string_view thing, std::string_view reason) const;

    void warn(std::size_t line, std::string_view message) const;
};

} // namespace curvet
