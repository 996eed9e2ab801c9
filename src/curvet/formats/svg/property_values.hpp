#pragma once

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/style.hpp"

/// Each reads the value of some properties, and gives nothing if it is not valid.
namespace curvet::svg::parsers {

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

template <class Enum, const auto& Names> std::optional<Enum> keyword(const Value& value) {
    return parse_keyword<Enum>(value.text, Names);
}

[[nodiscard]] std::optional<Length> length(const Value& value);
[[nodiscard]] std::optional<Length> size(const Value& value);
[[nodiscard]] std::optional<std::optional<Length>> size_or_auto(const Value& value);
[[nodiscard]] std::optional<float> opacity(const Value& value);
[[nodiscard]] std::optional<ColorValue> color_value(const Value& value);
[[nodiscard]] std::optional<Color> current_color(const Value& value);
[[nodiscard]] std::optional<PaintValue> paint(const Value& value);
[[nodiscard]] std::optional<const Element*> reference(const Value& value);
[[nodiscard]] std::optional<const Element*> effect_reference(const Value& value);
[[nodiscard]] std::optional<double> miter_limit(const Value& value);
[[nodiscard]] std::optional<Shared<std::vector<Length>>> dashes(const Value& value);
[[nodiscard]] std::optional<std::array<PaintStep, 3>> paint_order(const Value& value);
[[nodiscard]] std::optional<double> font_size(const Value& value);
[[nodiscard]] std::optional<double> font_size_adjust(const Value& value);
[[nodiscard]] std::optional<double> font_weight(const Value& value);
[[nodiscard]] std::optional<double> font_stretch(const Value& value);
[[nodiscard]] std::optional<FontStyle> font_style(const Value& value);
[[nodiscard]] std::optional<std::string_view> as_written(const Value& value);
[[nodiscard]] std::optional<Length> spacing(const Value& value);
[[nodiscard]] std::optional<bool> unless_none(const Value& value);
[[nodiscard]] std::optional<bool> kerns(const Value& value);
[[nodiscard]] std::optional<bool> right_to_left(const Value& value);
[[nodiscard]] std::optional<bool> overrides_bidi(const Value& value);
[[nodiscard]] std::optional<bool> keeps_spaces(const Value& value);
[[nodiscard]] std::optional<bool> vertical(const Value& value);
[[nodiscard]] std::optional<std::optional<bool>> upright(const Value& value);
[[nodiscard]] std::optional<double> anchor(const Value& value);
[[nodiscard]] std::optional<LetterCase> letter_case(const Value& value);
[[nodiscard]] std::optional<BaselineKind> baseline(const Value& value);
[[nodiscard]] std::optional<BaselineShift> baseline_shift(const Value& value);
[[nodiscard]] std::optional<Decorations> decorations(const Value& value);
[[nodiscard]] std::optional<TransformList> transform(const Value& value);
[[nodiscard]] std::optional<TransformOrigin> transform_origin(const Value& value);
[[nodiscard]] std::optional<TransformBox> transform_box(const Value& value);
[[nodiscard]] std::optional<std::string_view> filter(const Value& value);
[[nodiscard]] std::optional<std::string_view> path_data(const Value& value);
[[nodiscard]] std::optional<bool> visible(const Value& value);
[[nodiscard]] std::optional<bool> isolated(const Value& value);
[[nodiscard]] std::optional<bool> linear(const Value& value);
[[nodiscard]] std::optional<bool> non_scaling(const Value& value);
[[nodiscard]] std::optional<bool> overflows(const Value& value);
[[nodiscard]] std::optional<bool> crisp_edges(const Value& value);
[[nodiscard]] std::optional<bool> pixelated(const Value& value);
[[nodiscard]] std::optional<std::string_view> lone_transform(const Value& value);

} // namespace curvet::svg::parsers
