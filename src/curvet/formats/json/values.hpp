#pragma once

#include "curvet/formats/json/path.hpp"
#include "curvet/scene/scene.hpp"

#include <algorithm>
#include <array>

namespace curvet::json {

[[nodiscard]] Color read_color(const Node& node);
[[nodiscard]] Affine read_matrix(const Node& node);
[[nodiscard]] Vec2 read_pair(const Node& node);
[[nodiscard]] double read_length(const Node& node);
[[nodiscard]] float read_opacity(const Node& node);
[[nodiscard]] inline bool read_boolean(const Node& node) { return node.boolean(); }

/// `wanted` describes the list in an error.
template <class T, std::size_t Count>
[[nodiscard]] std::array<T, Count> read_numbers(const Node& node, std::string_view wanted) {
    node.expect(node.value().is_array() && node.value().size() == Count, wanted);
    std::array<T, Count> numbers{};
    std::ranges::transform(node.list(read_signed), numbers.begin(), [](double each) { return static_cast<T>(each); });
    return numbers;
}

/// `read` of a member, or `otherwise` if there is none.
template <class Read, class T = std::invoke_result_t<Read, const Node&>>
[[nodiscard]] T read_or(const Node& object, std::string_view key, const Read& read,
                        std::type_identity_t<T> otherwise = {}) {
    const auto member = object.find(key);
    return member ? read(*member) : std::move(otherwise);
}

/// The enumerator that a member names, or the first if there is none.
template <class Enum>
[[nodiscard]] Enum read_choice(const Node& object, std::string_view key, std::span<const std::string_view> names) {
    return static_cast<Enum>(read_or(object, key, [&](const Node& node) { return node.choice(names); }));
}

/// The list, or a list of the one value.
template <class Read> [[nodiscard]] auto read_one_or_more(const Node& node, const Read& read) {
    return node.value().is_array() ? node.list(read) : std::vector{read(node)};
}

// In the order of the variants' alternatives.
inline constexpr std::array<std::string_view, 4> paint_types{"linear", "radial", "pattern", "image"};
inline constexpr std::array<std::string_view, 8> step_types{"blur",      "offset",     "flood", "color-matrix",
                                                            "composite", "arithmetic", "blend", "shadow"};

} // namespace curvet::json
