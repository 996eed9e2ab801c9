#include "curvet/scene/scene.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string_view>

namespace curvet {
namespace {

void require(std::string_view what, double value, double lowest = -max_magnitude, double highest = max_magnitude) {
    if (!(value >= lowest && value <= highest)) {
        throw InputError(fmt::format("{} is {}, but must be between {} and {}", what, value, lowest, highest));
    }
}

void check(Color color) {
    for (const float channel : {color.r, color.g, color.b, color.a}) {
        require("a colour channel", static_cast<double>(channel), 0, 1);
    }
}

} // namespace

void check(const Stroke& stroke) {
    for (const double width : stroke.width.values()) {
        require("the stroke width", width, 0);
    }
    require("the miter limit", stroke.miter_limit, 1);
    for (const double length : stroke.dash) {
        require("a dash length", length, 0);
    }
    require("the dash offset", stroke.dash_offset);
}

void check_dash_count(double count) {
    constexpr double max_dashes = 4e6;
    if (!(count <= max_dashes)) {
        throw InputError(fmt::format("a dash pattern is too fine: it gives {:.3g} dashes, and the limit is {:.0f}",
                                     count, max_dashes));
    }
}

void check(const Affine& transform) {
    for (const double coefficient : transform.coefficients()) {
        require("a transform's coefficient", coefficient);
    }
}

void check(const Shape& shape) {
    check(shape.stroke);
    check(shape.transform);
    for (const Color color : shape.color.values()) {
        check(color);
    }
    for (const Path3& path : shape.subpaths) {
        for (const Vec3 point : path.control_points()) {
            for (const double coordinate : {point.x, point.y, point.z}) {
                require("a coordinate", coordinate);
            }
        }
    }
}

void check(const Scene& scene) {
    check(scene.background);
    check(scene.view);
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        try {
            check(scene.shapes[i]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("path {}: {}", i, error.what()));
        }
    }
}

} // namespace curvet
