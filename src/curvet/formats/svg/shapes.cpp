#include "curvet/formats/svg/shapes.hpp"

#include "curvet/formats/svg/attributes.hpp"
#include "curvet/formats/svg/path_data.hpp"

#include <algorithm>
#include <array>

namespace curvet::svg {
namespace {

class ShapeReader {
public:
    ShapeReader(const Element& element, const ShapeContext& context, PathBuilder& builder)
        : element_(&element), context_(&context), builder_(&builder) {}

    void line() const {
        builder_->move_to(pair("x1", "y1"));
        builder_->line_to(pair("x2", "y2"));
    }

    void polyline(bool closed) const {
        Scanner scanner{element_->attribute("points").value_or("")};
        if (!scanner.at_end()) {
            builder_->move_to(scanner.point());
            while (!scanner.at_end()) {
                builder_->line_to(scanner.point());
            }
            if (closed) {
                builder_->close();
            }
        }
    }

    void ellipse(Vec2 radii) const {
        if (is_drawn(radii)) {
            const Vec2 centre = pair("cx", "cy");
            builder_->move_to(centre + Vec2{radii.x, 0});
            for (const Vec2 towards : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{1, 0}}) {
                builder_->arc_to({radii}, centre + towards * radii);
            }
            builder_->close();
        }
    }

    void rect() const {
        const Vec2 size = pair("width", "height");
        if (!is_drawn(size)) {
            return;
        }
        const Vec2 radii = is_drawn(corner_radii()) ? glm::min(corner_radii(), size / 2.0) : Vec2{0.0};
        const Vec2 low = pair("x", "y");
        const Vec2 high = low + size;
        const Vec2 inner_low = low + radii;
        const Vec2 inner_high = glm::max(high - radii, inner_low);
        const std::array<std::array<Vec2, 2>, 4> sides{{{{{inner_high.x, low.y}, {high.x, inner_low.y}}},
                                                        {{{high.x, inner_high.y}, {inner_high.x, high.y}}},
                                                        {{{inner_low.x, high.y}, {low.x, inner_high.y}}},
                                                        {{{low.x, inner_low.y}, {inner_low.x, low.y}}}}};
        builder_->move_to({inner_low.x, low.y});
        for (const auto& [side_end, corner_end] : sides) {
            builder_->line_to(side_end);
            builder_->arc_to({radii}, radii == Vec2{0.0} ? side_end : corner_end);
        }
        builder_->close();
    }

    [[nodiscard]] std::optional<double> length(std::string_view name, double whole) const {
        return length_attribute(*element_, name, {whole, context_->font_size});
    }

    /// One radius stands in for the other.
    [[nodiscard]] Vec2 corner_radii() const {
        const std::optional<double> x = length("rx", context_->viewport.x);
        const std::optional<double> y = length("ry", context_->viewport.y);
        return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
    }

private:
    [[nodiscard]] Vec2 pair(std::string_view x, std::string_view y) const {
        return {length(x, context_->viewport.x).value_or(0), length(y, context_->viewport.y).value_or(0)};
    }

    [[nodiscard]] static bool is_drawn(Vec2 size) {
        if (size.x < 0 || size.y < 0) {
            throw InputError("a size or radius is negative");
        }
        return size.x > 0 && size.y > 0;
    }

    const Element* element_;
    const ShapeContext* context_;
    PathBuilder* builder_;
};

} // namespace

bool is_shape(std::string_view element_name) {
    constexpr std::array<std::string_view, 7> names{"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"};
    return std::ranges::find(names, element_name) != names.end();
}

std::vector<Path3> shape_geometry(const Element& element, const ShapeContext& context) {
    PathBuilder builder{context.arc_tolerance};
    const ShapeReader reader{element, context, builder};
    if (element.name == "path") {
        const std::string_view data = element.attribute("d").value_or("");
        in_attribute("d", [&] { parse_path_data(data == "none" ? "" : data, builder); });
    } else if (element.name == "line") {
        reader.line();
    } else if (element.name == "rect") {
        reader.rect();
    } else if (element.name == "circle") {
        reader.ellipse(Vec2{reader.length("r", normalised_diagonal(context.viewport)).value_or(0)});
    } else if (element.name == "ellipse") {
        reader.ellipse(reader.corner_radii());
    } else {
        in_attribute("points", [&] { reader.polyline(element.name == "polygon"); });
    }
    return std::move(builder).finish();
}

} // namespace curvet::svg
