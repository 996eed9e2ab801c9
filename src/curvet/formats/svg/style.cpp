#include "curvet/formats/svg/style.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/filter_functions.hpp"
#include "curvet/formats/svg/variables.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>
#include <type_traits>
#include <unordered_map>

namespace curvet::svg {
namespace {

/// A declaration's value, and what it needs to be understood.
struct Value {
    std::string_view text;
    bool is_css;
    const Element* element;
    const Style* parent;
    Style* style;

    [[nodiscard]] Units units() const { return element->document->units(style->font_size); }
    [[nodiscard]] bool is(std::string_view keyword) const { return is_keyword(text, keyword); }

    /// True for one of `yes`, and false for one of `no`.
    [[nodiscard]] std::optional<bool> choice(std::initializer_list<std::string_view> yes,
                                             std::initializer_list<std::string_view> no) const {
        const bool chosen = is_any_keyword(text, yes);
        return chosen || is_any_keyword(text, no) ? std::optional{chosen} : std::nullopt;
    }
};

} // namespace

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

template <class Enum, const auto& Names> std::optional<Enum> keyword(const Value& value) {
    return parse_keyword<Enum>(value.text, Names);
}

std::optional<Length> length(const Value& value) { return parse_length(value.text, value.units()); }

std::optional<Length> size(const Value& value) {
    const std::optional<Length> parsed = length(value);
    return parsed && !parsed->negative() ? parsed : std::nullopt;
}

std::optional<std::optional<Length>> size_or_auto(const Value& value) {
    const std::optional<Length> parsed = size(value);
    return parsed || value.is("auto") ? std::make_optional(parsed) : std::nullopt;
}

std::optional<float> opacity(const Value& value) {
    const std::optional<double> parsed = parse_fraction(value.text);
    return parsed ? std::optional{static_cast<float>(std::clamp(*parsed, 0.0, 1.0))} : std::nullopt;
}

std::optional<ColorValue> color_value(const Value& value) { return parse_color_value(value.text); }

std::optional<Color> current_color(const Value& value) {
    const std::optional<ColorValue> parsed = color_value(value);
    return parsed ? std::optional{value.parent->resolve(*parsed)} : std::nullopt;
}

std::optional<PaintValue> paint(const Value& value) {
    using Kind = PaintValue::Kind;
    std::string_view text = value.text;
    const std::optional<std::string_view> url = take_url(text);
    PaintValue parsed;
    if (const std::optional<ColorValue> color = parse_color_value(text)) {
        parsed = {Kind::color, *color};
    } else if (value.is("context-fill") || value.is("context-stroke")) {
        parsed.kind = value.is("context-fill") ? Kind::context_fill : Kind::context_stroke;
    } else if (!is_keyword(text, "none") && !(url && text.empty())) {
        return {};
    }
    parsed.server = url ? find_element(*url, *value.element) : nullptr;
    return parsed;
}

std::optional<const Element*> reference(const Value& value) {
    std::string_view text = value.text;
    if (const std::optional<std::string_view> url = take_url(text); url && text.empty()) {
        return find_element(*url, *value.element);
    }
    return value.is("none") ? std::optional<const Element*>{nullptr} : std::nullopt;
}

/// CSS can also give a clip as a shape, and a mask as a picture.
std::optional<const Element*> effect_reference(const Value& value) {
    std::string_view text = value.text;
    const std::optional<Call> call = take_call(text);
    if (call &&
        is_any_keyword(call->name, {"circle", "ellipse", "inset", "polygon", "path", "rect", "xywh", "shape"})) {
        value.style->unsupported = "a CSS shape as a clip-path";
    } else if (call && (call->name.ends_with("-gradient") ||
                        (is_keyword(call->name, "url") && call->arguments.find('#') == std::string_view::npos))) {
        value.style->unsupported = "a CSS image as a mask";
    }
    return reference(value);
}

std::optional<double> miter_limit(const Value& value) {
    const std::optional<double> limit = parse_number(value.text);
    return limit && *limit >= 0 ? std::optional{std::max(*limit, 1.0)} : std::nullopt;
}

std::optional<Shared<std::vector<Length>>> dashes(const Value& value) {
    if (value.is("none")) {
        return Shared<std::vector<Length>>{};
    }
    std::vector<Length> lengths;
    for (const std::string_view word : split_words(value.text)) {
        const std::optional<Length> dash = parse_length(word, value.units());
        if (!dash || dash->negative()) {
            return {};
        }
        lengths.push_back(*dash);
    }
    return lengths.empty() ? std::nullopt : std::optional{share(std::move(lengths))};
}

std::optional<std::array<PaintStep, 3>> paint_order(const Value& value) {
    constexpr std::array<std::string_view, 3> names{"fill", "stroke", "markers"};
    std::array<PaintStep, 3> order = InheritedStyle{}.paint_order;
    std::span<PaintStep> rest{order};
    for (const std::string_view word : split_words(value.is("normal") ? "" : value.text)) {
        const std::optional<PaintStep> step = parse_keyword<PaintStep>(word, names);
        const auto found = step ? std::ranges::find(rest, *step) : rest.end();
        if (found == rest.end()) {
            return {};
        }
        std::rotate(rest.begin(), found, found + 1);
        rest = rest.subspan(1);
    }
    return order;
}

std::optional<double> font_size(const Value& value) {
    return parse_font_size(value.text, value.element->document->units(value.parent->font_size));
}

std::optional<double> font_size_adjust(const Value& value) { return value.is("none") ? 0 : parse_number(value.text); }
std::optional<double> font_weight(const Value& value) {
    return parse_font_weight(value.text, value.parent->font_weight);
}
std::optional<double> font_stretch(const Value& value) { return parse_font_stretch(value.text); }
std::optional<FontStyle> font_style(const Value& value) { return parse_font_style(value.text); }
std::optional<std::string_view> as_written(const Value& value) { return value.text; }
std::optional<Length> spacing(const Value& value) { return value.is("normal") ? Length{} : length(value); }
std::optional<bool> unless_none(const Value& value) { return !value.is("none"); }
std::optional<bool> kerns(const Value& value) { return value.choice({"auto", "normal"}, {"none", "0"}); }
std::optional<bool> right_to_left(const Value& value) { return value.choice({"rtl"}, {"ltr"}); }
std::optional<bool> overrides_bidi(const Value& value) { return value.text.ends_with("-override"); }

std::optional<bool> keeps_spaces(const Value& value) {
    return value.choice({"preserve", "pre", "pre-wrap", "break-spaces"}, {"default", "normal", "nowrap", "pre-line"});
}

std::optional<bool> vertical(const Value& value) {
    return value.choice({"tb", "tb-rl", "vertical-rl", "vertical-lr"}, {"lr", "lr-tb", "rl", "rl-tb", "horizontal-tb"});
}

std::optional<std::optional<bool>> upright(const Value& value) {
    const std::optional<bool> chosen = value.choice({"upright", "0", "0deg"}, {"sideways", "90", "90deg"});
    return chosen || value.is("mixed") || value.is("auto") ? std::make_optional(chosen) : std::nullopt;
}

std::optional<double> anchor(const Value& value) {
    return named_value<double>(value.text, {{"start", 0}, {"middle", 0.5}, {"end", 1}});
}

std::optional<LetterCase> letter_case(const Value& value) {
    constexpr std::array<std::string_view, 4> names{"none", "uppercase", "lowercase", "capitalize"};
    return parse_keyword<LetterCase>(value.text, names);
}

std::optional<BaselineKind> baseline(const Value& value) {
    using enum BaselineKind;
    return named_value<BaselineKind>(value.text, {{"auto", automatic},
                                                  {"baseline", automatic},
                                                  {"alphabetic", alphabetic},
                                                  {"before-edge", top},
                                                  {"text-before-edge", top},
                                                  {"text-top", top},
                                                  {"hanging", hanging},
                                                  {"mathematical", mathematical},
                                                  {"central", central},
                                                  {"middle", middle},
                                                  {"ideographic", bottom},
                                                  {"after-edge", bottom},
                                                  {"text-after-edge", bottom},
                                                  {"text-bottom", bottom}});
}

std::optional<BaselineShift> baseline_shift(const Value& value) {
    if (const std::optional<Length> parsed = length(value)) {
        return BaselineShift{*parsed};
    }
    return named_value<BaselineShift>(value.text,
                                      {{"baseline", {}}, {"super", {.script = 1}}, {"sub", {.script = -1}}});
}

std::optional<Decorations> decorations(const Value& value) {
    Decorations lines;
    for (std::string_view rest = value.text; !rest.empty();) {
        if (const auto line = parse_keyword<std::size_t>(take_outside(rest, white_space), decoration_names)) {
            lines.set(*line);
        }
    }
    return lines;
}

std::optional<TransformList> transform(const Value& value) {
    for (const std::string_view name : {"matrix3d(", "rotate3d(", "perspective("}) {
        if (value.is_css && value.text.find(name) != std::string_view::npos) {
            value.style->unsupported = "a 3D transform";
        }
    }
    return parse_transform(value.text, value.units(), value.is_css);
}

std::optional<TransformOrigin> transform_origin(const Value& value) {
    return parse_transform_origin(value.text, value.units());
}

std::optional<TransformBox> transform_box(const Value& value) {
    if (const std::optional<bool> fill = value.choice({"fill-box", "content-box"}, {"stroke-box", "border-box"})) {
        return *fill ? TransformBox::fill_box : TransformBox::stroke_box;
    }
    return value.is("view-box") ? std::optional{TransformBox::view_box} : std::nullopt;
}

std::optional<std::string_view> filter(const Value& value) {
    if (value.is("none")) {
        return "";
    }
    return parse_filter_functions(value.text, value.units()).empty() ? std::nullopt : std::optional{value.text};
}

std::optional<std::string_view> path_data(const Value& value) {
    std::string_view text = value.text;
    if (!value.is_css || value.is("none")) {
        return text;
    }
    const std::optional<Call> call = take_call(text);
    return call && is_keyword(call->name, "path") ? std::optional{unquoted(call->arguments)} : std::nullopt;
}

std::optional<bool> visible(const Value& value) { return value.choice({"visible"}, {"hidden", "collapse"}); }
std::optional<bool> isolated(const Value& value) { return value.choice({"isolate"}, {"auto"}); }
std::optional<bool> linear(const Value& value) { return value.choice({"linearrgb"}, {"srgb", "auto"}); }
std::optional<bool> non_scaling(const Value& value) { return value.choice({"non-scaling-stroke"}, {"none"}); }

std::optional<bool> overflows(const Value& value) {
    return value.choice({"visible", "auto"}, {"hidden", "scroll", "clip"});
}

std::optional<bool> crisp_edges(const Value& value) {
    return value.choice({"crispedges", "optimizespeed"}, {"auto", "geometricprecision"});
}

std::optional<bool> pixelated(const Value& value) {
    return value.choice({"pixelated", "crisp-edges", "optimizespeed"},
                        {"auto", "smooth", "high-quality", "optimizequality"});
}

std::optional<std::string_view> lone_transform(const Value& value) {
    return value.is("none") ? std::nullopt : std::optional{"the CSS property translate, rotate or scale"};
}

const std::unordered_map<std::string_view, Property>& properties() {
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
