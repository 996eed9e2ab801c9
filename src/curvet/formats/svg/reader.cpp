#include "curvet/formats/svg/reader.hpp"

#include "curvet/curves/arc_length.hpp"
#include "curvet/formats/svg/attributes.hpp"
#include "curvet/formats/svg/shapes.hpp"
#include "curvet/formats/svg/style.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/fit.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace curvet {
namespace {

using namespace svg;

/// In pixels at the file's own size, which leaves room to enlarge it a hundred times.
constexpr double arc_tolerance = 1e-4;

/// Whether a fill of this subpath could show, beside or through the stroke.
bool fill_could_show(const Path3& subpath, const Stroke& stroke, bool opaque_stroke) {
    const std::vector<Vec3>& points = subpath.control_points();
    const Vec3 start = points.front();
    const Vec2 span{std::ranges::max(points, {}, [&](Vec3 point) { return glm::distance(point, start); }) - start};
    const auto is_in_line = [&](Vec3 point) {
        return std::abs(cross(Vec2{point - start}, span)) <= 1e-9 * glm::dot(span, span);
    };
    if (std::ranges::all_of(points, is_in_line)) {
        return false;
    }
    // Icon sets fill small dots. Every point of a loop no wider than the pen is within a radius of the loop.
    const Vec2 size = bounds(plan(subpath)).size();
    const bool is_loop = subpath.closed() ||
                         (stroke.cap == Cap::round && glm::distance(points.back(), start) < 1e-9 * glm::length(span));
    return !(opaque_stroke && is_loop && stroke.join == Join::round && stroke.dash_pattern().empty() &&
             std::min(size.x, size.y) <= stroke.max_width() * (1 + 1e-6));
}

class SvgReader {
public:
    explicit SvgReader(const Origin& origin) : origin_(&origin) {}

    Scene read(const Element& root) && {
        if (root.name != "svg") {
            origin_->fail(root.line, fmt::format("this is not an SVG: its root element is {}", quote(root.name)));
        }
        const bool has_canvas = blame(root, [&] { return read_canvas(root); });
        report_style_sheets(root);
        read_element(root, {}, {});
        if (!has_canvas) {
            // As in other viewers, the picture then reaches from the origin to the far corner of the drawing.
            const Vec2 corner = glm::max(ink_bounds(scene_).max, 1.0);
            scene_.size = glm::mix(corner, scene_.size, glm::greaterThan(scene_.size, Vec2{0.0}));
        }
        return std::move(scene_);
    }

private:
    // NOLINTNEXTLINE(modernize-use-nodiscard): work may give nothing.
    template <class Work> auto blame(const Element& element, const Work& work) const -> decltype(work()) {
        try {
            return work();
        } catch (const InputError& error) {
            origin_->fail(element.line, fmt::format("<{}>: {}", element.name, error.what()));
        }
    }

    /// Each feature is reported once.
    void unsupported(const Element& element, const std::string& feature) {
        if (reported_.insert(feature).second) {
            origin_->unsupported(element.line, feature);
        }
    }

    /// Returns whether the size is known.
    bool read_canvas(const Element& root) {
        const auto side = [&](std::string_view name) {
            const bool relative = trim(root.attribute(name).value_or("")).ends_with('%');
            const std::optional<double> length = relative ? std::nullopt : length_attribute(root, name, {});
            if (length && *length <= 0) {
                throw InputError(fmt::format("{} must be above 0", name));
            }
            return length.value_or(0);
        };
        Vec2& size = scene_.size = {side("width"), side("height")};
        viewport_ = size;
        if (const auto text = root.attribute("viewBox")) {
            Scanner scanner{*text};
            const auto [corner, extent] =
                in_attribute("viewBox", [&] { return std::array{scanner.point(), scanner.point()}; });
            if (extent.x <= 0 || extent.y <= 0 || !scanner.at_end()) {
                throw InputError("viewBox: expected x, y, width and height, the last two above 0");
            }
            if (size.x == 0 || size.y == 0) {
                size = size == Vec2{0.0} ? extent : extent * largest_magnitude(size / extent);
            }
            scene_.view = fit_view_box(corner, extent, size, root.attribute("preserveAspectRatio").value_or(""));
            check(scene_.view);
            viewport_ = extent;
        }
        return size.x > 0 && size.y > 0;
    }

    /// A style sheet counts wherever it is.
    void report_style_sheets(const Element& element) {
        if (element.name == "style" && element.has_text) {
            unsupported(element, "<style>");
        }
        for (const Element& child : element.children) {
            report_style_sheets(child);
        }
    }

    void read_element(const Element& element, const Style& inherited, const Affine& parent_transform) {
        const Properties properties = blame(element, [&] { return properties_of(element, inherited, viewport_); });
        if (!properties.displayed || properties.opacity == 0) {
            return;
        }
        for (const std::string& feature : properties.unsupported) {
            unsupported(element, feature);
        }
        const Affine transform = parent_transform * properties.transform;
        const std::size_t first = scene_.shapes.size();
        if (is_shape(element.name)) {
            add_shape(element, properties.style, transform);
        } else {
            for (const Element& child : element.children) {
                read_child(child, properties.style, transform);
            }
        }
        if (properties.opacity < 1) {
            fade(element, std::span{scene_.shapes}.subspan(first), properties.opacity);
        }
    }

    void read_child(const Element& child, const Style& style, const Affine& transform) {
        constexpr std::array<std::string_view, 6> not_drawn{"text", "use", "image", "svg", "switch", "foreignObject"};
        if (child.name == "g" || child.name == "a" || is_shape(child.name)) {
            read_element(child, style, transform);
        } else if (std::ranges::find(not_drawn, child.name) != not_drawn.end() &&
                   blame(child, [&] { return properties_of(child, style, viewport_).displayed; })) {
            unsupported(child, child.name == "svg" ? "a nested <svg>" : fmt::format("<{}>", child.name));
        }
    }

    /// A group's opacity needs a layer, except where it holds one shape.
    void fade(const Element& element, std::span<Shape> shapes, float opacity) {
        if (std::ranges::count_if(shapes, [](const Shape& shape) { return shape.stroke.max_width() > 0; }) > 1) {
            unsupported(element, "group opacity");
        }
        for (Shape& shape : shapes) {
            Color color = shape.color.values().front();
            color.a *= opacity;
            shape.color = color;
        }
    }

    void add_shape(const Element& element, const Style& style, const Affine& transform) {
        const bool stroked = style.stroke_paint.kind != Paint::Kind::none;
        const bool filled = style.resolve(style.fill).a > 0;
        if (!style.visible || (!stroked && !filled)) {
            return;
        }
        Shape shape{.stroke = style.stroke, .color = style.resolve(style.stroke_paint), .transform = transform};
        blame(element, [&] {
            check(transform);
            const double stretch = glm::length((scene_.view * transform).disc_extent());
            shape.subpaths = shape_geometry(element, {viewport_, style.font_size, arc_tolerance / stretch});
            scale_dashes(element, shape);
            check(shape);
        });
        if (shape.subpaths.empty()) {
            return;
        }
        if (style.stroke_paint.kind == Paint::Kind::server) {
            unsupported(element, "a gradient or pattern");
        }
        if (!stroked || style.stroke_paint.kind == Paint::Kind::server) {
            shape.stroke.width = 0.0;
        }
        const bool opaque = shape.color.values().front().a == 1;
        if (filled && std::ranges::any_of(shape.subpaths, [&](const Path3& path) {
                return fill_could_show(path, shape.stroke, opaque);
            })) {
            unsupported(element, "filling (SVG fills unless it says fill=\"none\")");
        }
        if (std::ranges::any_of(style.markers, std::identity{})) {
            unsupported(element, "a marker");
        }
        scene_.shapes.push_back(std::move(shape));
    }

    /// pathLength says how long the path is to its dashes.
    static void scale_dashes(const Element& element, Shape& shape) {
        const double claimed = length_attribute(element, "pathLength", {}).value_or(0);
        if (claimed > 0 && !shape.stroke.dash.empty()) {
            double length = 0;
            for (const Path3& path : shape.subpaths) {
                length += arc_length(path);
            }
            for (double& dash : shape.stroke.dash) {
                dash *= length / claimed;
            }
            shape.stroke.dash_offset *= length / claimed;
        }
    }

    const Origin* origin_;
    Scene scene_;
    Vec2 viewport_{0.0};
    std::set<std::string> reported_;
};

} // namespace

Scene parse_svg(std::string_view text, const Origin& origin) { return SvgReader{origin}.read(parse_xml(text, origin)); }

} // namespace curvet
