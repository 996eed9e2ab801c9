#pragma once

#include "curvet/formats/svg/values.hpp"
#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

namespace curvet::svg {

/// Runs `work`, and puts the attribute's name in front of any complaint.
template <class Work> auto in_attribute(std::string_view name, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
}

/// The attribute as a length; nothing if it is missing or "auto".
[[nodiscard]] inline std::optional<double> length_attribute(const Element& element, std::string_view name,
                                                            LengthBasis basis) {
    const std::optional<std::string_view> text = element.attribute(name);
    if (!text || *text == "auto") {
        return {};
    }
    return in_attribute(name, [&] { return parse_length(*text, basis); });
}

/// The length that percentages are of when they are neither horizontal nor vertical.
[[nodiscard]] inline double normalised_diagonal(Vec2 viewport) { return std::sqrt(glm::dot(viewport, viewport) / 2); }

} // namespace curvet::svg
