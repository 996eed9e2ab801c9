#include "curvet/formats/svg/canvas.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/document.hpp"

#include <fmt/format.h>

namespace curvet::svg {
namespace {

/// A percentage is of a window that is not there, so it leaves the side open.
double side_of(const Element& root, std::string_view name, std::optional<Length> styled) {
    for (const std::optional<Length> length : {length_attribute(root, name), styled}) {
        if (length && length->share == 0) {
            if (length->fixed <= 0) {
                fail(root, fmt::format("{} must be above 0", name));
            }
            return length->fixed;
        }
    }
    return 0;
}

} // namespace

Canvas Canvas::completed(Vec2 otherwise) const {
    const Vec2 whole = glm::mix(otherwise, size, glm::greaterThan(size, Vec2{0.0}));
    return has_size() ? *this : Canvas{whole, {}, whole};
}

Canvas canvas_of(const Element& root) {
    const Style& style = style_of(root);
    Vec2 size{side_of(root, "width", style.width), side_of(root, "height", style.height)};
    const std::optional<Box2> view_box = view_box_of(root);
    if (!view_box) {
        return {size, {}, size};
    }
    if (!has_area(*view_box)) {
        fail(root, "viewBox: its width and height must be above 0");
    }
    const Vec2 extent = view_box->size();
    if (size.x == 0 || size.y == 0) {
        size = size == Vec2{0.0} ? extent : extent * largest_magnitude(size / extent);
    }
    return {size, fit_view_box(*view_box, {Vec2{0.0}, size}, root), extent};
}

} // namespace curvet::svg
