#pragma once

#include "curvet/formats/svg/transform.hpp"
#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/group.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace curvet::svg {

struct ColorValue {
    Color color = black;
    bool current = false; ///< It is currentColor, which is looked up where it is used.
};

struct PaintValue {
    enum class Kind : std::uint8_t { none, color, context_fill, context_stroke };

    Kind kind = Kind::none; ///< With a server, what is used if that cannot be.
    ColorValue color{};
    const Element* server = nullptr;
};

enum class PaintStep : std::uint8_t { fill, stroke, markers };
enum class TransformBox : std::uint8_t { view_box, fill_box, stroke_box };

/// The CSS custom properties that one element sets, and those of its ancestors.
struct Variables {
    std::map<std::string_view, std::string_view> values;
    std::shared_ptr<const Variables> outer;
};

struct InheritedStyle {
    PaintValue fill{.kind = PaintValue::Kind::color};
    PaintValue stroke{};
    float fill_opacity = 1;
    float stroke_opacity = 1;
    FillRule fill_rule = FillRule::nonzero;
    FillRule clip_rule = FillRule::nonzero;
    Length stroke_width{1};
    Cap cap = Cap::butt;
    Join join = Join::miter;
    double miter_limit = 4;
    Shared<std::vector<Length>> dashes{};
    Length dash_offset{};
    std::array<PaintStep, 3> paint_order{PaintStep::fill, PaintStep::stroke, PaintStep::markers};
    const Element* marker_start = nullptr;
    const Element* marker_mid = nullptr;
    const Element* marker_end = nullptr;
    Color color = black;
    double font_size = Units{}.font_size;
    bool visible = true;
    bool crisp_edges = false;
    bool pixelated = false;
    bool linear_masks = false;
    bool linear_filters = true;
    std::shared_ptr<const Variables> variables{};
};

/// Each starts afresh on every element.
struct OwnStyle {
    bool displayed = true;
    float opacity = 1;
    Blend blend = Blend::normal;
    bool isolated = false;
    bool overflows = true;
    bool non_scaling_stroke = false;
    const Element* clip_path = nullptr;
    const Element* mask = nullptr;
    MaskKind mask_kind = MaskKind::luminance;
    std::string_view filter{}; ///< A list of functions; empty for none.
    TransformList transform{};
    std::optional<TransformOrigin> transform_origin{};
    TransformBox transform_box = TransformBox::view_box;
    ColorValue stop_color{};
    float stop_opacity = 1;
    ColorValue flood_color{};
    float flood_opacity = 1;
    ColorValue background{transparent};
    Length x{};
    Length y{};
    Length cx{};
    Length cy{};
    Length r{};
    std::optional<Length> width{}; ///< Nothing is "auto", here and in the next three.
    std::optional<Length> height{};
    std::optional<Length> rx{};
    std::optional<Length> ry{};
    std::string_view path_data{};
    std::string_view unsupported{}; ///< Something that changes the element's look and cannot be drawn.
};

/// An element's computed properties. Its views and pointers last as long as the documents do.
struct Style : InheritedStyle, OwnStyle {
    [[nodiscard]] Color resolve(const ColorValue& value, float fade = 1) const {
        Color faded = value.current ? color : value.color;
        faded.a *= fade;
        return faded;
    }

    /// The transform about its origin, with percentages of the box.
    [[nodiscard]] Affine transform_in(const Box2& box) const;
};

struct Property;

enum class Weight : std::uint8_t { attribute, normal, important };

struct Declaration {
    const Property* property = nullptr; ///< Null for a custom property.
    std::string_view name;
    std::string_view value;
    Weight weight = Weight::normal;
};

/// Null if no property that matters here has the name.
[[nodiscard]] const Property* css_property(std::string_view name);
[[nodiscard]] const Property* attribute_property(std::string_view element_name, std::string_view name);

/// Applies the declarations in order. One that is not valid is ignored.
[[nodiscard]] Style compute_style(const Element& element, std::span<const Declaration> declarations,
                                  const Style& parent);

[[nodiscard]] std::optional<ColorValue> parse_color_value(std::string_view text);

} // namespace curvet::svg
