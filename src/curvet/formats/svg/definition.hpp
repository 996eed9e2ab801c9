#pragma once

#include "curvet/formats/svg/site.hpp"
#include "curvet/formats/svg/values.hpp"

#include <vector>

namespace curvet::svg {

/// A gradient, pattern, filter or the like, which takes what it lacks from those of its kind that `href` leads to.
class Definition {
public:
    explicit Definition(const Element& element);

    /// The first with the attribute, or else the element itself.
    [[nodiscard]] const Element& with(std::string_view attribute) const;

    /// The first with a child whose name starts so, or else the element itself.
    [[nodiscard]] const Element& with_children(std::string_view prefix) const;

    [[nodiscard]] std::string_view value(std::string_view attribute) const { return with(attribute).value(attribute); }
    [[nodiscard]] std::optional<Length> length(std::string_view attribute) const;

    /// Whether an attribute such as maskUnits says objectBoundingBox.
    [[nodiscard]] bool is_relative(std::string_view attribute, bool by_default) const;

    /// From x, y, width and height, in user space. `fallback` gives those that are missing.
    [[nodiscard]] Box2 region(bool relative, const Site& site, const Box2& fallback) const;

    /// The region of a mask or filter, which by default has a margin of a tenth.
    [[nodiscard]] Box2 effect_region(std::string_view units_attribute, const Site& site) const;

private:
    std::vector<const Element*> chain_;
};

} // namespace curvet::svg
