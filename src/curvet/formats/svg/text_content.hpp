#pragma once

#include "curvet/formats/svg/style.hpp"

#include <deque>

namespace curvet::svg {

/// A <text> element, or an element inside one.
struct TextSpan {
    const Element* element = nullptr;
    Style style{};
    const TextSpan* parent = nullptr;
    const TextSpan* text_path = nullptr; ///< The <textPath> that it is, or is in.
    std::size_t begin = 0;               ///< Its characters, with those of its children.
    std::size_t end = 0;
};

struct Character {
    char32_t code = 0;
    const TextSpan* span = nullptr;
    std::optional<double> x{};
    std::optional<double> y{};
    Vec2 shift{0.0};
    double angle = 0; ///< In radians.
};

/// The characters of a <text> element, with white space collapsed, and where its attributes put them.
class TextContent {
public:
    TextContent(const Element& text, const Style& style, Vec2 viewport);
    TextContent(const TextContent&) = delete;
    TextContent& operator=(const TextContent&) = delete;
    ~TextContent() = default;

    /// Each comes before those inside it.
    [[nodiscard]] const std::deque<TextSpan>& spans() const { return spans_; }
    [[nodiscard]] std::span<const Character> characters() const { return characters_; }

private:
    void add_span(const Element& element, const Style& style, const TextSpan* parent);
    void add_characters(std::string_view utf8, const TextSpan& span);
    void add_referred(const Element& element, const TextSpan& span);
    void position(const TextSpan& span, Vec2 viewport);

    std::deque<TextSpan> spans_;
    std::vector<Character> characters_;
};

} // namespace curvet::svg
