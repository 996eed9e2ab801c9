#include "curvet/formats/svg/selector.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace curvet::svg {
namespace {

using Kind = Condition::Kind;

/// Of :not() and the like within one another, and of the compounds in a selector. Both bound the recursion.
constexpr int max_depth = 8;
constexpr std::size_t max_compounds = 64;

std::vector<Selector> parse_list(std::string_view list, int depth);

/// Removes an escape, whose backslash is gone already. Only ASCII needs escaping, so only that is decoded.
char take_escape(std::string_view& text) {
    unsigned code = 0;
    const std::string_view digits = text.substr(0, 6);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    const auto count = static_cast<std::size_t>(end - digits.data());
    const char letter = count == 0 ? text.front() : static_cast<char>(code);
    text.remove_prefix(count == 0 || text.substr(count).starts_with(' ') ? count + 1 : count);
    return letter;
}

std::string take_name(std::string_view& text) {
    std::string name;
    while (!text.empty()) {
        const char letter = text.front();
        const auto code = static_cast<unsigned char>(letter);
        const bool escape = letter == '\\' && text.size() > 1;
        if (!escape && std::isalnum(code) == 0 && letter != '-' && letter != '_' && code < 0x80) {
            break;
        }
        text.remove_prefix(1);
        name.push_back(escape ? take_escape(text) : letter);
    }
    return name;
}

std::optional<Condition> parse_attribute(std::string_view text) {
    Condition condition{.kind = Kind::attribute};
    text = trim(text);
    condition.key = take_name(text);
    if (text.starts_with('|') && !text.starts_with("|=")) {
        text.remove_prefix(1);
        condition.key += ":" + take_name(text);
    }
    text = trim(text);
    if (!text.empty()) {
        condition.comparison = text.front();
        const std::string_view before = take_until(text, '=');
        const std::vector<std::string_view> words = split_words(text);
        if (words.empty() || before.size() > 1 || before.find_first_not_of("~|^$*") != std::string_view::npos) {
            return {};
        }
        condition.any_case = words.size() > 1 && is_keyword(words[1], "i");
        condition.value = condition.any_case ? lower_case(unquoted(words[0])) : unquoted(words[0]);
    }
    return condition;
}

/// The "an+b" of :nth-child().
bool parse_position(std::string_view text, Condition& condition) {
    std::string formula = lower_case(text);
    std::erase_if(formula, [](char letter) { return white_space.find(letter) != std::string_view::npos; });
    if (formula == "odd" || formula == "even") {
        formula = formula == "odd" ? "2n+1" : "2n";
    }
    const std::size_t n = formula.find('n');
    std::string step = n == std::string::npos ? "0" : formula.substr(0, n);
    step += step.empty() || step == "+" || step == "-" ? "1" : "";
    const std::optional<double> a = parse_number(step);
    const std::optional<double> b = formula.ends_with('n') ? 0 : parse_number(formula.substr(n + 1));
    condition.step = std::lround(std::clamp(a.value_or(0), -1e9, 1e9));
    condition.first = std::lround(std::clamp(b.value_or(0), -1e9, 1e9));
    return a && b;
}

bool add_position(const std::string& name, std::string_view arguments, Compound& compound) {
    Condition condition{.kind = Kind::position,
                        .from_end = name.find("last") != std::string::npos,
                        .of_type = name.ends_with("-of-type")};
    if (name.starts_with("nth-") && !parse_position(arguments, condition)) {
        return false;
    }
    compound.conditions.push_back(condition);
    if (name.starts_with("only-")) {
        condition.from_end = true;
        compound.conditions.push_back(condition);
    }
    return true;
}

bool take_pseudo_class(std::string_view& text, Selector& selector, int depth) {
    text.remove_prefix(text.starts_with(':') ? 1 : 0);
    const std::string name = lower_case(take_name(text));
    std::string_view arguments;
    if (text.starts_with('(')) {
        text.remove_prefix(1);
        arguments = take_outside(text, ")");
    }
    Compound& compound = selector.compounds.back();
    if (is_any_keyword(name, {"not", "is", "where"})) {
        std::vector<Selector> alternatives = parse_list(arguments, depth + 1);
        if (alternatives.empty()) {
            return false;
        }
        const Specificity most = std::ranges::max_element(alternatives, {}, &Selector::specificity)->specificity;
        for (std::size_t i = 0; i < most.size() && name != "where"; ++i) {
            selector.specificity[i] += most[i];
        }
        compound.conditions.push_back(
            {.kind = name == "not" ? Kind::none_of : Kind::any_of, .alternatives = share(std::move(alternatives))});
        return true;
    }
    ++selector.specificity[1];
    if (name.ends_with("-child") || name.ends_with("-of-type")) {
        return add_position(name, arguments, compound);
    }
    const Kind other = name == "empty" ? Kind::empty : Kind::never;
    compound.conditions.push_back({.kind = name == "root" ? Kind::root : other});
    return !name.empty();
}

bool take_condition(std::string_view& text, Selector& selector, int depth) {
    std::vector<Condition>& conditions = selector.compounds.back().conditions;
    if (std::string name = take_name(text); !name.empty()) {
        conditions.push_back({.kind = Kind::name, .key = std::move(name)});
        ++selector.specificity[2];
        return true;
    }
    const char mark = text.front();
    text.remove_prefix(1);
    if (mark == '#' || mark == '.') {
        const bool id = mark == '#';
        conditions.push_back({Kind::attribute, id ? "id" : "class", take_name(text), id ? '=' : '~'});
        ++selector.specificity[id ? 0 : 1];
        return !conditions.back().value.empty();
    }
    if (mark == '[') {
        const std::optional<Condition> condition = parse_attribute(take_outside(text, "]"));
        conditions.push_back(condition.value_or(Condition{}));
        ++selector.specificity[1];
        return condition.has_value();
    }
    return mark == '*' || (mark == ':' && take_pseudo_class(text, selector, depth));
}

std::optional<Selector> parse_selector(std::string_view text, int depth) {
    Selector selector;
    for (char combinator = ' '; selector.compounds.size() < max_compounds;) {
        std::string_view compound = text.substr(0, find_outside(text, " \t\r\n\f>+~"));
        text = trim(text.substr(compound.size()));
        selector.compounds.push_back({combinator});
        do {
            if (compound.empty() || !take_condition(compound, selector, depth)) {
                return {};
            }
        } while (!compound.empty());
        if (text.empty()) {
            return selector;
        }
        combinator = text.substr(0, 1).find_first_of(">+~") == 0 ? text.front() : ' ';
        text = trim(text.substr(combinator == ' ' ? 0 : 1));
    }
    return {};
}

std::vector<Selector> parse_list(std::string_view list, int depth) {
    std::vector<Selector> selectors;
    while (!list.empty() && depth < max_depth) {
        std::optional<Selector> selector = parse_selector(trim(take_outside(list, ",")), depth);
        if (!selector) {
            return {};
        }
        selectors.push_back(std::move(*selector));
    }
    return selectors;
}

bool compare(std::string_view actual, char comparison, std::string_view wanted) {
    switch (comparison) {
    case '=':
        return actual == wanted;
    case '~':
        return std::ranges::count(split_words(actual), wanted) > 0;
    case '|':
        return actual == wanted || (actual.starts_with(wanted) && actual[wanted.size()] == '-');
    case '^':
        return !wanted.empty() && actual.starts_with(wanted);
    case '$':
        return !wanted.empty() && actual.ends_with(wanted);
    case '*':
        return !wanted.empty() && actual.find(wanted) != std::string_view::npos;
    default:
        return true;
    }
}

bool is_in_position(const Condition& condition, const Element& element) {
    long ahead = 0;
    if (element.parent != nullptr) {
        const std::span siblings{element.parent->children};
        const auto others =
            condition.from_end ? siblings.subspan(element.position + 1) : siblings.first(element.position);
        spend(element, condition.of_type ? others.size() / 8 : 0);
        ahead = condition.of_type ? std::ranges::count(others, element.name, &Element::name) : std::ssize(others);
    }
    const long distance = ahead + 1 - condition.first;
    return condition.step == 0 ? distance == 0 : distance % condition.step == 0 && distance / condition.step >= 0;
}

bool holds(const Condition& condition, const Element& element) {
    switch (condition.kind) {
    case Kind::name:
        return element.name == condition.key;
    case Kind::attribute: {
        const std::optional<std::string_view> actual = element.attribute(condition.key);
        spend(element, actual.value_or("").size() / 64);
        return actual &&
               compare(condition.any_case ? lower_case(*actual) : *actual, condition.comparison, condition.value);
    }
    case Kind::position:
        return is_in_position(condition, element);
    case Kind::any_of:
    case Kind::none_of:
        return std::ranges::any_of(*condition.alternatives, [&](const Selector& selector) {
                   return matches(selector, element);
               }) == (condition.kind == Kind::any_of);
    case Kind::root:
        return element.parent == nullptr;
    case Kind::empty:
        return element.children.empty() && element.text.empty();
    default:
        return false;
    }
}

const Element* step_back(const Element& element, char combinator) {
    if (combinator == ' ' || combinator == '>') {
        return element.parent;
    }
    return element.position == 0 ? nullptr : element.parent->children[element.position - 1];
}

bool matches(std::span<const Compound> compounds, const Element& element) {
    const Compound& last = compounds.back();
    spend(element, 1 + last.conditions.size() / 2);
    if (!std::ranges::all_of(last.conditions, [&](const Condition& condition) { return holds(condition, element); })) {
        return false;
    }
    const bool goes_on = last.combinator == ' ' || last.combinator == '~';
    for (const Element* other = &element; compounds.size() > 1;) {
        other = step_back(*other, last.combinator);
        if (other != nullptr && matches(compounds.first(compounds.size() - 1), *other)) {
            break;
        }
        if (other == nullptr || !goes_on) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<Selector> parse_selectors(std::string_view list) { return parse_list(list, 0); }

bool matches(const Selector& selector, const Element& element) { return matches(selector.compounds, element); }

} // namespace curvet::svg
