#include "curvet/formats/svg/property_values.hpp"

#include "curvet/formats/svg/filter_functions.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>

namespace curvet::svg::parsers {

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

} // namespace curvet::svg::parsers
