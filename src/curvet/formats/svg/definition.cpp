#include "curvet/formats/svg/definition.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/document.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

bool inherits_from(const Element& heir, const Element& other) {
    if (heir.name.ends_with("Gradient")) {
        return other.name.ends_with("Gradient");
    }
    return other.name == heir.name && (heir.name == "pattern" || heir.name == "filter");
}

} // namespace

Definition::Definition(const Element& element) : chain_{&element} {
    for (const Element* next = find_element(element.href(), element);
         next != nullptr && inherits_from(element, *next) && std::ranges::find(chain_, next) == chain_.end();
         next = find_element(next->href(), *next)) {
        spend(element, chain_.size());
        chain_.push_back(next);
    }
}

const Element& Definition::with(std::string_view attribute) const {
    const auto found =
        std::ranges::find_if(chain_, [&](const Element* element) { return element->attribute(attribute).has_value(); });
    return found == chain_.end() ? *chain_.front() : **found;
}

const Element& Definition::with_children(std::string_view prefix) const {
    const auto found = std::ranges::find_if(chain_, [&](const Element* element) {
        spend(*element, element->children.size());
        return std::ranges::any_of(element->children,
                                   [&](const Element* child) { return child->name.starts_with(prefix); });
    });
    return found == chain_.end() ? *chain_.front() : **found;
}

std::optional<Length> Definition::length(std::string_view attribute) const {
    // Linear and radial gradients share their other attributes, but no geometry.
    for (const Element* element : chain_) {
        if (element->name == chain_.front()->name && element->attribute(attribute)) {
            return length_attribute(*element, attribute);
        }
    }
    return {};
}

bool Definition::is_relative(std::string_view attribute, bool by_default) const {
    return by_default ? value(attribute) != "userSpaceOnUse" : value(attribute) == "objectBoundingBox";
}

Box2 Definition::region(bool relative, const Site& site, const Box2& fallback) const {
    if (relative && !has_area(site.object)) {
        return {};
    }
    const auto read = [&](std::string_view name, int axis, double origin, double otherwise) {
        const std::optional<Length> given = length(name);
        if (!given) {
            return otherwise;
        }
        return relative ? origin + given->of(1) * site.object.size()[axis] : given->of(site.viewport[axis]);
    };
    const Vec2 corner{read("x", 0, site.object.min.x, fallback.min.x), read("y", 1, site.object.min.y, fallback.min.y)};
    const Box2 box{corner,
                   corner + Vec2{read("width", 0, 0, fallback.size().x), read("height", 1, 0, fallback.size().y)}};
    return has_area(box) ? box : Box2{};
}

Box2 Definition::effect_region(std::string_view units_attribute, const Site& site) const {
    const bool relative = is_relative(units_attribute, true);
    const Box2 whole = relative ? site.object : Box2{Vec2{0.0}, site.viewport};
    return region(relative, site, whole.grown(whole.size() / 10.0));
}

} // namespace curvet::svg
