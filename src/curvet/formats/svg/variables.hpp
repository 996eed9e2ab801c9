#pragma once

#include "curvet/formats/svg/style.hpp"

namespace curvet::svg {

/// The custom properties in force on an element.
[[nodiscard]] std::shared_ptr<const Variables> variables_of(const Element& element,
                                                            std::span<const Declaration> declarations,
                                                            const std::shared_ptr<const Variables>& inherited);

/// The text with each var() replaced, kept by the element's document. Nothing if one has no value and no fallback.
[[nodiscard]] std::optional<std::string_view> substitute_variables(std::string_view text, const Variables* variables,
                                                                   const Element& element);

} // namespace curvet::svg
