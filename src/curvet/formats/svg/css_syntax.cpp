#include "curvet/formats/svg/css_syntax.hpp"

#include "curvet/formats/text.hpp"

namespace curvet::svg {
namespace {

constexpr std::string_view separators = " \t\r\n\f,";

/// The place of the quote that ends the string which starts at `at`, or the text's size.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    for (++at; at < text.size() && text[at] != mark; ++at) {
        at += text[at] == '\\' ? 1U : 0U;
    }
    return std::min(at, text.size());
}

} // namespace

bool is_keyword(std::string_view text, std::string_view keyword) {
    return std::ranges::equal(text, keyword, [](char letter, char lower) {
        return letter == lower || (letter >= 'A' && letter <= 'Z' && letter - 'A' + 'a' == lower);
    });
}

bool is_any_keyword(std::string_view text, std::initializer_list<std::string_view> keywords) {
    return std::ranges::any_of(keywords, [&](std::string_view keyword) { return is_keyword(text, keyword); });
}

std::size_t find_outside(std::string_view text, std::string_view stops) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (depth == 0 && std::ranges::find(stops, letter) != stops.end()) {
            return at;
        }
        if (letter == '\\') {
            ++at;
        } else if (letter == '"' || letter == '\'') {
            at = end_of_string(text, at);
        } else if (letter == '(' || letter == '[' || letter == '{') {
            ++depth;
        } else if (depth > 0 && (letter == ')' || letter == ']' || letter == '}')) {
            --depth;
        }
    }
    return text.size();
}

std::string_view take_outside(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, find_outside(text, stops));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        if (const std::string_view word = take_outside(text, separators); !word.empty()) {
            words.push_back(word);
        }
    }
    return words;
}

std::string without_comments(std::string_view css) {
    std::string text;
    for (std::size_t at = 0; at < css.size();) {
        if (css.substr(at).starts_with("/*")) {
            at = std::min(css.find("*/", at + 2), css.size()) + 2;
        } else {
            const std::size_t last = css[at] == '"' || css[at] == '\'' ? end_of_string(css, at) : at;
            text += css.substr(at, last + 1 - at);
            at = last + 1;
        }
    }
    return text;
}

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    const bool quoted =
        text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front();
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<Call> take_call(std::string_view& text) {
    std::string_view rest = text;
    const std::string_view name = trim(take_until(rest, '('));
    const std::size_t end = find_outside(rest, ")");
    if (end == rest.size()) {
        return {};
    }
    text = trim(rest.substr(end + 1), separators);
    return Call{name, trim(rest.substr(0, end))};
}

std::optional<std::string_view> take_url(std::string_view& text) {
    const std::optional<Call> call = is_keyword(text.substr(0, 4), "url(") ? take_call(text) : std::nullopt;
    return call ? std::optional{unquoted(call->arguments)} : std::nullopt;
}

} // namespace curvet::svg
