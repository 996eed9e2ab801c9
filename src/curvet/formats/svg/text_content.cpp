#include "curvet/formats/svg/text_content.hpp"

#include "curvet/formats/svg/conditions.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/text/unicode.hpp"

#include <glm/trigonometric.hpp>

#include <locale>

namespace curvet::svg {
namespace {

char32_t in_case(char32_t code, LetterCase wanted, bool starts_word) {
    if (wanted == LetterCase::none || (wanted == LetterCase::capitalize && !starts_word)) {
        return code;
    }
    static const std::locale unicode{"C.UTF-8"};
    const auto letter = static_cast<wchar_t>(code);
    return static_cast<char32_t>(wanted == LetterCase::lowercase ? std::tolower(letter, unicode)
                                                                 : std::toupper(letter, unicode));
}

/// Empty if any is not valid.
std::vector<double> lengths_in(const TextSpan& span, std::string_view attribute, double whole) {
    const std::string_view text = span.element->value(attribute);
    spend(*span.element, text.size());
    std::vector<double> lengths = parse_numbers(text);
    for (const std::string_view word : split_words(lengths.empty() ? text : "")) {
        const std::optional<Length> length = parse_length(word, span.element->document->units(span.style.font_size));
        if (!length) {
            return {};
        }
        lengths.push_back(length->of(whole));
    }
    return lengths;
}

bool holds_text(const Element& element, const TextSpan& parent) {
    if (element.name == "textPath") {
        return parent.text_path == nullptr && parent.element->name != "tspan";
    }
    return element.name == "tspan" || element.name == "a" || element.name == "tref" || element.name == "altGlyph";
}

} // namespace

TextContent::TextContent(const Element& text, const Style& style, Vec2 viewport) {
    add_span(text, style, nullptr);
    if (!characters_.empty() && characters_.back().code == U' ' && !characters_.back().span->style.keeps_spaces) {
        characters_.pop_back();
    }
    for (TextSpan& span : spans_) {
        span.end = std::min(span.end, characters_.size());
        span.begin = std::min(span.begin, span.end);
        if (span.element->name != "a" && span.element->name != "textPath") {
            position(span, viewport);
        }
    }
}

void TextContent::add_span(const Element& element, const Style& style, const TextSpan* parent) {
    TextSpan& span = spans_.emplace_back(TextSpan{.element = &element, .style = style, .parent = parent});
    span.begin = characters_.size();
    span.text_path = parent != nullptr ? parent->text_path : nullptr;
    span.text_path = element.name == "textPath" ? &span : span.text_path;
    if (element.name != "tref") {
        add_characters(element.text, span);
        for (const Element* child : element.children) {
            if (holds_text(*child, span) && meets_conditions(*child)) {
                if (const Style inner = child->document->style_under(*child, style); inner.displayed) {
                    add_span(*child, inner, &span);
                }
            }
            add_characters(child->tail, span);
        }
    } else if (const Element* target = find_element(element.href(), element)) {
        add_referred(*target, span);
    }
    span.end = characters_.size();
}

void TextContent::add_referred(const Element& element, const TextSpan& span) {
    spend(element, 32 * element.text.size());
    add_characters(element.text, span);
    for (const Element* child : element.children) {
        add_referred(*child, span);
        spend(element, 32 * child->tail.size());
        add_characters(child->tail, span);
    }
}

void TextContent::add_characters(std::string_view utf8, const TextSpan& span) {
    spend(*span.element, 8 + utf8.size());
    for (const char32_t code : decode_utf8(utf8)) {
        const bool is_space = code == U' ' || code == U'\t' || code == U'\n' || code == U'\r';
        const bool starts_word = characters_.empty() || characters_.back().code == U' ';
        if (!is_space || !starts_word || span.style.keeps_spaces) {
            characters_.push_back({is_space ? U' ' : in_case(code, span.style.letter_case, starts_word), &span});
        }
    }
}

void TextContent::position(const TextSpan& span, Vec2 viewport) {
    const std::span<Character> own = std::span{characters_}.subspan(span.begin, span.end - span.begin);
    const auto apply = [&](std::string_view attribute, double whole, const auto& set) {
        const std::vector<double> values = lengths_in(span, attribute, whole);
        for (std::size_t i = 0; i < std::min(values.size(), own.size()); ++i) {
            set(own[i], values[i]);
        }
    };
    apply("x", viewport.x, [](Character& character, double value) { character.x = value; });
    apply("y", viewport.y, [](Character& character, double value) { character.y = value; });
    apply("dx", viewport.x, [](Character& character, double value) { character.shift.x = value; });
    apply("dy", viewport.y, [](Character& character, double value) { character.shift.y = value; });
    // The last angle goes on to the end.
    const std::vector<double> degrees = parse_numbers(span.element->value("rotate"));
    spend(*span.element, degrees.size());
    for (std::size_t i = 0; i < own.size() && !degrees.empty(); ++i) {
        own[i].angle = glm::radians(degrees[std::min(i, degrees.size() - 1)]);
    }
}

} // namespace curvet::svg
