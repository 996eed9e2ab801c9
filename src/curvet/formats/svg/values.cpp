#include "curvet/formats/svg/values.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace curvet::svg {
namespace {

std::optional<Length> one_unit(std::string_view name, const Units& units) {
    if (name.empty() || name == "%") {
        return name.empty() ? Length{.fixed = 1} : Length{.share = 0.01};
    }
    const Vec2 hundredth = units.canvas / 100.0;
    const auto sizes =
        std::to_array<std::pair<std::string_view, double>>({{"px", 1},
                                                            {"in", 96},
                                                            {"cm", 96 / 2.54},
                                                            {"mm", 96 / 25.4},
                                                            {"q", 96 / 101.6},
                                                            {"pt", 96.0 / 72},
                                                            {"pc", 16},
                                                            {"em", units.font_size},
                                                            {"ex", units.font_size / 2},
                                                            {"ch", units.font_size / 2},
                                                            {"rem", units.root_font_size},
                                                            {"vw", hundredth.x},
                                                            {"vh", hundredth.y},
                                                            {"vmin", std::min(hundredth.x, hundredth.y)},
                                                            {"vmax", std::max(hundredth.x, hundredth.y)}});
    const auto* unit = std::ranges::find_if(sizes, [&](const auto& size) { return is_keyword(name, size.first); });
    return unit == sizes.end() ? std::nullopt : std::optional{Length{unit->second}};
}

std::optional<Length> parse_term(std::string_view text, const Units& units, int depth);

std::optional<Length> parse_product(std::string_view text, const Units& units, int depth) {
    Length product{1};
    for (char operation = '*'; operation != 0;) {
        const std::size_t end = find_outside(text, "*/");
        const bool divides = std::exchange(operation, end < text.size() ? text[end] : '\0') == '/';
        const std::optional<Length> factor = parse_term(take_outside(text, "*/"), units, depth);
        if (!factor || (divides && factor->fixed == 0)) {
            return {};
        }
        const Length by = divides ? Length{1 / factor->fixed} : *factor;
        product = {product.fixed * by.fixed, product.fixed * by.share + product.share * by.fixed};
    }
    return product;
}

/// CSS requires blanks around + and -, which tells them from signs.
std::optional<Length> parse_sum(std::string_view text, const Units& units, int depth) {
    Length sum;
    double sign = 1;
    std::string product;
    std::vector<std::string_view> words = split_words(text);
    words.emplace_back("+");
    for (const std::string_view word : words) {
        if (word != "+" && word != "-") {
            product.append(word).push_back(' ');
            continue;
        }
        const std::optional<Length> term = parse_product(std::exchange(product, {}), units, depth);
        if (!term) {
            return {};
        }
        sum = {sum.fixed + sign * term->fixed, sum.share + sign * term->share};
        sign = word == "+" ? 1 : -1;
    }
    return sum;
}

std::optional<Length> parse_term(std::string_view text, const Units& units, int depth) {
    constexpr int max_depth = 16;
    text = trim(text);
    if (const std::optional<double> number = take_number(text)) {
        const std::optional<Length> unit = one_unit(text, units);
        return unit ? std::optional{Length{*number * unit->fixed, *number * unit->share}} : std::nullopt;
    }
    const std::optional<Call> call = take_call(text);
    if (call && text.empty() && depth < max_depth &&
        (is_keyword(call->name, "calc") || (depth > 0 && call->name.empty()))) {
        return parse_sum(call->arguments, units, depth + 1);
    }
    return {};
}

} // namespace

bool Scanner::at_number() const {
    const char next = at_end() ? ' ' : rest_.front();
    return (next >= '0' && next <= '9') || next == '-' || next == '.' || next == '+';
}

double Scanner::number() {
    const std::optional<double> value = take_number(rest_);
    if (!value) {
        fail();
    }
    skip_separators();
    return value.value_or(0);
}

Vec2 Scanner::point() {
    const double x = number();
    return {x, number()};
}

char Scanner::letter(std::string_view allowed) {
    if (at_end() || allowed.find(rest_.front()) == std::string_view::npos) {
        fail();
        return 0;
    }
    const char found = rest_.front();
    rest_.remove_prefix(1);
    skip_separators();
    return found;
}

void Scanner::skip_separators() {
    while (!at_end() && (static_cast<unsigned char>(rest_.front()) <= ' ' || rest_.front() == ',')) {
        rest_.remove_prefix(1);
    }
}

void Scanner::fail() {
    failed_ = true;
    rest_ = {};
}

std::optional<Length> parse_length(std::string_view text, const Units& units) { return parse_term(text, units, 0); }

std::optional<double> parse_fraction(std::string_view text) {
    const std::optional<double> number = take_number(text);
    if (number && text == "%") {
        return *number / 100;
    }
    return text.empty() ? number : std::nullopt;
}

std::vector<double> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    Scanner scanner{text};
    while (!scanner.at_end()) {
        numbers.push_back(scanner.number());
    }
    return scanner.failed() ? std::vector<double>{} : numbers;
}

} // namespace curvet::svg
