#include "curvet/formats/svg/writer_gradient.hpp"

#include "curvet/formats/svg/writer_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::svg_writer {
namespace {

std::string element(std::string_view tag, std::string_view id, std::string_view geometry, const Ramp& ramp,
                    const Affine& transform) {
    std::string text = fmt::format(R"(<{} id="{}" gradientUnits="userSpaceOnUse" {}{})", tag, id, geometry,
                                   transform_attribute(transform, "gradientTransform"));
    text += ramp.spread == Spread::pad ? ">" : fmt::format(" spreadMethod=\"{}\">", name_of(ramp.spread, spread_names));
    for (const Stop& stop : ramp.stops) {
        text += fmt::format(R"(<stop offset="{}" stop-color="{}"{}/>)", stop.offset, color_text(stop.color),
                            opacity_attribute("stop-opacity", stop.color.a));
    }
    return text + fmt::format("</{}>\n", tag);
}

} // namespace

std::string gradient_element(const LinearGradient& gradient, std::string_view id, const Affine& transform) {
    const auto& [from, to, ramp] = gradient;
    return element("linearGradient", id, fmt::format(R"(x1="{}" y1="{}" x2="{}" y2="{}")", from.x, from.y, to.x, to.y),
                   ramp, transform);
}

std::string gradient_element(RadialGradient gradient, std::string_view id, const Affine& transform) {
    auto& [from, to, ramp] = gradient;
    if (to.radius == 0) {
        // To SVG that would mean one flat colour, so it is written from the other end.
        std::swap(from, to);
        std::ranges::reverse(ramp.stops);
        for (Stop& stop : ramp.stops) {
            stop.offset = 1 - stop.offset;
        }
    }
    std::string geometry = fmt::format(R"(cx="{}" cy="{}" r="{}")", to.centre.x, to.centre.y, to.radius);
    if (from != Circle{to.centre, 0}) {
        geometry += fmt::format(R"( fx="{}" fy="{}" fr="{}")", from.centre.x, from.centre.y, from.radius);
    }
    return element("radialGradient", id, geometry, ramp, transform);
}

} // namespace curvet::svg_writer
