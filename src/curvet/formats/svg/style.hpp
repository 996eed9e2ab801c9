#pragma once

#include "curvet/formats/svg/font_properties.hpp"
#include "curvet/formats/svg/transform.hpp"
#include "curvet/formats/svg/xml.hpp"
#include "curvet/scene/group.hpp"

#include <array>
#include <bitset>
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

    [[nodiscard]] bool is_none() const { return kind == Kind::none && server == nullptr; }
};

enum class PaintStep : std::uint8_t { fill, stroke, markers };
enum class TransformBox : std::uint8_t { view_box, fill_box, stroke_box };
enum class BaselineKind : std::uint8_t { automatic, alphabetic, top, hanging, mathematical, central, middle, bottom };
enum class LetterCase : std::uint8_t { none, uppercase, lowercase, capitalize };
enum class Decoration : std::uint8_t { underline, overline, line_through };
inline constexpr std::array<std::string_view, 3> decoration_names{"underline", "overline", "line-through"};
using Decorations = std::bitset<decoration_names.size()>;

/// Upwards.
struct BaselineShift {
    Length length{};
    int script = 0; ///< 1 for a superscript and -1 for a subscript, which the font places.
};

/// The CSS custom properties that one element sets, and those of its ancestors.
struct Variables {
    std::map<std::string_view, std::string_view> values;
    std::shared_ptr<const Variables> outer;
};

struct InheritedStyle : FontProperties {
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
    double anchor = 0; ///< The share of text that lies before its position.
    BaselineKind dominant_baseline = BaselineKind::automatic;
    LetterCase letter_case = LetterCase::none;
    Decorations outer_decorations{}; ///< Those of its ancestors.
    std::optional<bool> upright{};   ///< In vertical text. Nothing leaves it to each character.
    bool vertical = false;
    bool right_to_left = false;
    bool keeps_spaces = false;
    bool text_shadow = false;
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
    BaselineKind alignment_baseline = BaselineKind::automatic;
    BaselineShift baseline_shift{};
    Decorations decorations{};
    bool overrides_bidi = false;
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
struct Style : InheritedStyle, OwnStyle { // NOLINT(misc-multiple-inheritance): both are plain data.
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
