#include "curvet/formats/svg/style.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/property_values.hpp"
#include "curvet/formats/svg/variables.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>
#include <type_traits>
#include <unordered_map>

namespace curvet::svg {

using parsers::Value;

struct Property {
    /// Where else it can be set than in CSS.
    enum class Attribute : std::uint8_t { anywhere, on_geometry, nowhere };

    void (*set)(const Value& value);
    void (*copy)(const Style& from, Style& to);
    bool inherited;
    Attribute attribute;
};

namespace {

using Attribute = Property::Attribute;

template <class Type, class Owner> constexpr bool is_inherited(Type Owner::* /*member*/) {
    return !std::is_same_v<Owner, OwnStyle>;
}

/// The property that `Parse` reads into the members.
template <auto Parse, auto... Members> constexpr Property property(Attribute attribute = Attribute::anywhere) {
    const auto set = [](const Value& value) {
        if (const auto parsed = Parse(value)) {
            ((value.style->*Members = *parsed), ...);
        }
    };
    const auto copy = [](const Style& from, Style& to) { ((to.*Members = from.*Members), ...); };
    return {set, copy, (is_inherited(Members) && ...), attribute};
}

const std::unordered_map<std::string_view, Property>& properties() {
    using namespace parsers;
    constexpr Attribute geometry = Attribute::on_geometry;
    constexpr Attribute css_only = Attribute::nowhere;
    static const std::unordered_map<std::string_view, Property> table{
        {"alignment-baseline", property<baseline, &Style::alignment_baseline>()},
        {"background", property<color_value, &Style::background>(css_only)},
        {"background-color", property<color_value, &Style::background>(css_only)},
        {"baseline-shift", property<baseline_shift, &Style::baseline_shift>()},
        {"clip-path", property<effect_reference, &Style::clip_path>()},
        {"clip-rule", property<keyword<FillRule, fill_rule_names>, &Style::clip_rule>()},
        {"color", property<current_color, &Style::color>()},
        {"color-interpolation", property<linear, &Style::linear_masks>()},
        {"color-interpolation-filters", property<linear, &Style::linear_filters>()},
        {"cx", property<length, &Style::cx>(geometry)},
        {"cy", property<length, &Style::cy>(geometry)},
        {"d", property<path_data, &Style::path_data>(geometry)},
        {"direction", property<right_to_left, &Style::right_to_left>()},
        {"display", property<unless_none, &Style::displayed>()},
        {"dominant-baseline", property<baseline, &Style::dominant_baseline>()},
        {"fill", property<paint, &Style::fill>()},
        {"fill-opacity", property<opacity, &Style::fill_opacity>()},
        {"fill-rule", property<keyword<FillRule, fill_rule_names>, &Style::fill_rule>()},
        {"filter", property<filter, &Style::filter>()},
        {"flood-color", property<color_value, &Style::flood_color>()},
        {"flood-opacity", property<opacity, &Style::flood_opacity>()},
        {"font-family", property<as_written, &Style::font_family>()},
        {"font-feature-settings", property<as_written, &Style::feature_settings>(css_only)},
        {"font-kerning", property<kerns, &Style::kerning>(css_only)},
        {"font-optical-sizing", property<unless_none, &Style::optical_sizing>(css_only)},
        {"font-size", property<font_size, &Style::font_size>()},
        {"font-size-adjust", property<font_size_adjust, &Style::font_size_adjust>()},
        {"font-stretch", property<font_stretch, &Style::font_stretch>()},
        {"font-style", property<font_style, &Style::font_style>()},
        {"font-variant",
         property<as_written, &Style::variant_caps, &Style::variant_ligatures, &Style::variant_numeric>()},
        {"font-variant-caps", property<as_written, &Style::variant_caps>(css_only)},
        {"font-variant-ligatures", property<as_written, &Style::variant_ligatures>(css_only)},
        {"font-variant-numeric", property<as_written, &Style::variant_numeric>(css_only)},
        {"font-variation-settings", property<as_written, &Style::variation_settings>(css_only)},
        {"font-weight", property<font_weight, &Style::font_weight>()},
        {"glyph-orientation-vertical", property<upright, &Style::upright>()},
        {"height", property<size_or_auto, &Style::height>(geometry)},
        {"image-rendering", property<pixelated, &Style::pixelated>()},
        {"isolation", property<isolated, &Style::isolated>(css_only)},
        {"kerning", property<kerns, &Style::kerning>()},
        {"lang", property<as_written, &Style::language>()},
        {"letter-spacing", property<spacing, &Style::letter_spacing>()},
        {"marker", property<reference, &Style::marker_start, &Style::marker_mid, &Style::marker_end>(css_only)},
        {"marker-end", property<reference, &Style::marker_end>()},
        {"marker-mid", property<reference, &Style::marker_mid>()},
        {"marker-start", property<reference, &Style::marker_start>()},
        {"mask", property<effect_reference, &Style::mask>()},
        {"mask-image", property<effect_reference, &Style::mask>(css_only)},
        {"mask-type", property<keyword<MaskKind, mask_kind_names>, &Style::mask_kind>()},
        {"mix-blend-mode", property<keyword<Blend, blend_names>, &Style::blend>(css_only)},
        {"opacity", property<opacity, &Style::opacity>()},
        {"overflow", property<overflows, &Style::overflows>()},
        {"paint-order", property<paint_order, &Style::paint_order>()},
        {"r", property<size, &Style::r>(geometry)},
        {"rotate", property<lone_transform, &Style::unsupported>(css_only)},
        {"rx", property<size_or_auto, &Style::rx>(geometry)},
        {"ry", property<size_or_auto, &Style::ry>(geometry)},
        {"scale", property<lone_transform, &Style::unsupported>(css_only)},
        {"shape-rendering", property<crisp_edges, &Style::crisp_edges>()},
        {"stop-color", property<color_value, &Style::stop_color>()},
        {"stop-opacity", property<opacity, &Style::stop_opacity>()},
        {"stroke", property<paint, &Style::stroke>()},
        {"stroke-dasharray", property<dashes, &Style::dashes>()},
        {"stroke-dashoffset", property<length, &Style::dash_offset>()},
        {"stroke-linecap", property<keyword<Cap, cap_names>, &Style::cap>()},
        {"stroke-linejoin", property<keyword<Join, join_names>, &Style::join>()},
        {"stroke-miterlimit", property<miter_limit, &Style::miter_limit>()},
        {"stroke-opacity", property<opacity, &Style::stroke_opacity>()},
        {"stroke-width", property<size, &Style::stroke_width>()},
        {"text-anchor", property<anchor, &Style::anchor>()},
        {"text-decoration", property<decorations, &Style::decorations>()},
        {"text-decoration-line", property<decorations, &Style::decorations>(css_only)},
        {"text-orientation", property<upright, &Style::upright>(css_only)},
        {"text-shadow", property<unless_none, &Style::text_shadow>(css_only)},
        {"text-transform", property<letter_case, &Style::letter_case>(css_only)},
        {"transform", property<transform, &Style::transform>()},
        {"transform-box", property<transform_box, &Style::transform_box>(css_only)},
        {"transform-origin", property<transform_origin, &Style::transform_origin>()},
        {"translate", property<lone_transform, &Style::unsupported>(css_only)},
        {"unicode-bidi", property<overrides_bidi, &Style::overrides_bidi>()},
        {"vector-effect", property<non_scaling, &Style::non_scaling_stroke>()},
        {"visibility", property<visible, &Style::visible>()},
        {"white-space", property<keeps_spaces, &Style::keeps_spaces>()},
        {"width", property<size_or_auto, &Style::width>(geometry)},
        {"word-spacing", property<spacing, &Style::word_spacing>()},
        {"writing-mode", property<vertical, &Style::vertical>()},
        {"x", property<length, &Style::x>(geometry)},
        {"xml:lang", property<as_written, &Style::language>()},
        {"xml:space", property<keeps_spaces, &Style::keeps_spaces>()},
        {"y", property<length, &Style::y>(geometry)},
    };
    return table;
}

const Property* find_property(std::string_view name) {
    const auto found = properties().find(name);
    return found == properties().end() ? nullptr : &found->second;
}

void apply(const Declaration& declaration, const Element& element, const Style& parent, Style& style) {
    static const Style initial;
    const Property& property = *declaration.property;
    Value value{declaration.value, declaration.weight != Weight::attribute, &element, &parent, &style};
    const Style& unset = property.inherited ? parent : initial;
    // Path data is only looked at here, and is charged for when it is parsed.
    if (declaration.name != "d" || value.is_css) {
        spend(element, 1 + value.text.size() / 8);
        if (value.text.find("var(") != std::string_view::npos) {
            property.copy(unset, style);
            value.text = substitute_variables(value.text, style.variables.get(), element).value_or("");
        }
    }
    if (value.is("inherit")) {
        property.copy(parent, style);
    } else if (value.is("initial")) {
        property.copy(initial, style);
    } else if (value.is("unset") || value.is("revert")) {
        property.copy(unset, style);
    } else if (!value.text.empty()) {
        property.set(value);
    }
}

} // namespace

Affine Style::transform_in(const Box2& box) const {
    const auto [origin_x, origin_y] = transform_origin.value_or(TransformOrigin{});
    return transform.of(box.size()).about(box.min + resolved(origin_x, origin_y, box.size()));
}

const Property* css_property(std::string_view name) { return find_property(lower_case(name)); }

const Property* attribute_property(std::string_view element_name, std::string_view name) {
    if (element_name == "pattern" || element_name.ends_with("Gradient")) {
        if (name == (element_name == "pattern" ? "patternTransform" : "gradientTransform")) {
            return find_property("transform");
        }
        if (name == "transform") {
            return nullptr;
        }
    }
    const Property* property = find_property(name);
    if (property == nullptr || property->attribute == Attribute::anywhere) {
        return property;
    }
    const bool has_geometry =
        is_any_keyword(element_name, {"path", "use", "rect", "circle", "ellipse", "image", "svg", "symbol"});
    return property->attribute == Attribute::on_geometry && has_geometry ? property : nullptr;
}

Style compute_style(const Element& element, std::span<const Declaration> declarations, const Style& parent) {
    static const Property* const font_size_property = find_property("font-size");
    Style style{static_cast<const InheritedStyle&>(parent), {}};
    style.overflows = element.parent == nullptr || !is_any_keyword(element.name, {"svg", "symbol", "marker", "image"});
    style.outer_decorations |= parent.decorations;
    style.variables = variables_of(element, declarations, parent.variables);
    // Other lengths may be in ems.
    for (const bool first : {true, false}) {
        for (const Declaration& declaration : declarations) {
            if (declaration.property != nullptr && (declaration.property == font_size_property) == first) {
                apply(declaration, element, parent, style);
            }
        }
    }
    return style;
}

std::optional<ColorValue> parse_color_value(std::string_view text) {
    if (is_keyword(text, "currentcolor")) {
        return ColorValue{.current = true};
    }
    // SVG 1.1 lets a colour for print follow the one for screens.
    const std::optional<Color> color = try_parse_color(text.substr(0, text.find("icc-color(")));
    return color ? std::optional{ColorValue{*color}} : std::nullopt;
}

} // namespace curvet::svg
