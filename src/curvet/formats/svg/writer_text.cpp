#include "curvet/formats/svg/writer_text.hpp"

#include "curvet/formats/css_color.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace curvet::svg_writer {
namespace {

/// It must move at an even speed too, so that it reads back with the same handles.
bool is_line(const Cubic2& segment) {
    const Cubic2 line = Cubic2::line(segment.points[0], segment.points[3]);
    return glm::distance(segment.points[1], line.points[1]) + glm::distance(segment.points[2], line.points[2]) <=
           segment.rounding_noise();
}

void append_subpath(std::string& text, const Path2& path, Vec2 origin) {
    const auto out = std::back_inserter(text);
    const Vec2 start = path.control_points().front() - origin;
    fmt::format_to(out, "M{} {}", start.x, start.y);
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        const Cubic2 segment = path.segment(i);
        const auto [a, b, c, d] = Affine::translate(-origin)(segment).points;
        if (!is_line(segment)) {
            fmt::format_to(out, "C{} {} {} {} {} {}", b.x, b.y, c.x, c.y, d.x, d.y);
        } else if (path.closed() && i + 1 == path.segment_count() && a != d) {
            break;
        } else if (a.y == d.y) {
            fmt::format_to(out, "H{}", d.x);
        } else if (a.x == d.x) {
            fmt::format_to(out, "V{}", d.y);
        } else {
            fmt::format_to(out, "L{} {}", d.x, d.y);
        }
    }
    text += path.closed() ? "Z" : "";
}

} // namespace

std::string transform_attribute(const Affine& transform, std::string_view name) {
    if (transform == Affine{}) {
        return "";
    }
    return fmt::format(" {}=\"matrix({})\"", name, fmt::join(transform.coefficients(), " "));
}

std::string box_attributes(const Box2& box) {
    const Vec2 corner = box.empty() ? Vec2{0.0} : box.min;
    const Vec2 size = glm::max(box.size(), 0.0);
    return fmt::format(R"( x="{}" y="{}" width="{}" height="{}")", corner.x, corner.y, size.x, size.y);
}

std::string opacity_attribute(std::string_view name, float opacity) {
    return opacity == 1 ? "" : fmt::format(" {}=\"{}\"", name, opacity);
}

std::string color_text(Color color) {
    std::string text = format_color({color.r, color.g, color.b});
    if (text.starts_with('#')) {
        return text;
    }
    // SVG 1.1 allows fractions only in percentages.
    const glm::dvec4 percent = glm::dvec4{color.straight()} * 100.0;
    return fmt::format("rgb({:.9g}%,{:.9g}%,{:.9g}%)", percent.r, percent.g, percent.b);
}

std::string data_attribute(std::span<const Path3> subpaths, Vec2 origin) {
    std::string text = " d=\"";
    for (const Path3& subpath : subpaths) {
        append_subpath(text, plan(subpath), origin);
    }
    return text += '"';
}

std::string pen_attributes(const Stroke& stroke) {
    if (stroke.hairline) {
        return R"( stroke-linecap="round" stroke-linejoin="round" vector-effect="non-scaling-stroke")";
    }
    const Stroke usual;
    std::string text;
    const auto add = [&](bool needed, std::string_view name, const auto& value) {
        text += needed ? fmt::format(" stroke-{}=\"{}\"", name, value) : "";
    };
    add(stroke.width != usual.width, "width", stroke.max_width());
    add(stroke.cap != usual.cap, "linecap", name_of(stroke.cap, cap_names));
    add(stroke.join != usual.join, "linejoin", name_of(stroke.join, join_names));
    add(stroke.miter_limit != usual.miter_limit, "miterlimit", stroke.miter_limit);
    add(!stroke.dash.empty(), "dasharray", fmt::to_string(fmt::join(stroke.dash, " ")));
    add(stroke.dash_offset != 0, "dashoffset", stroke.dash_offset);
    return text;
}

} // namespace curvet::svg_writer
