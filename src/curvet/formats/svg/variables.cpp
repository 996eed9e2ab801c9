#include "curvet/formats/svg/variables.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"

namespace curvet::svg {
namespace {

/// A chain that is longer is taken for a cycle.
constexpr int max_depth = 32;

std::optional<std::string> substituted(std::string_view text, const Variables* variables, const Element& element,
                                       int depth);

/// A variable's own references mean what they did where it was set.
std::optional<std::string> value_of(std::string_view name, const Variables* variables, const Element& element,
                                    int depth) {
    for (; variables != nullptr; variables = variables->outer.get()) {
        if (const auto found = variables->values.find(name); found != variables->values.end()) {
            return substituted(found->second, variables, element, depth);
        }
    }
    return {};
}

std::optional<std::string> substituted(std::string_view text, const Variables* variables, const Element& element,
                                       int depth) {
    constexpr std::string_view opening = "var(";
    if (depth > max_depth) {
        return {};
    }
    spend(element, 4 + text.size());
    std::string result;
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening)) {
        result += text.substr(0, at);
        text.remove_prefix(at + opening.size());
        std::string_view arguments = take_outside(text, ")");
        const bool has_fallback = arguments.find(',') != std::string_view::npos;
        std::optional<std::string> value = value_of(trim(take_until(arguments, ',')), variables, element, depth + 1);
        if (!value && has_fallback) {
            value = substituted(trim(arguments), variables, element, depth + 1);
        }
        if (!value) {
            return {};
        }
        result += *value;
    }
    return result += text;
}

} // namespace

std::shared_ptr<const Variables> variables_of(const Element& element, std::span<const Declaration> declarations,
                                              const std::shared_ptr<const Variables>& inherited) {
    std::map<std::string_view, std::string_view> values;
    for (const Declaration& declaration : declarations) {
        if (declaration.property == nullptr) {
            spend(element, 2);
            values[declaration.name] = declaration.value;
        }
    }
    return values.empty() ? inherited : std::make_shared<const Variables>(Variables{std::move(values), inherited});
}

std::optional<std::string_view> substitute_variables(std::string_view text, const Variables* variables,
                                                     const Element& element) {
    std::optional<std::string> result = substituted(text, variables, element, 0);
    return result ? std::optional{trim(element.document->keep(std::move(*result)))} : std::nullopt;
}

} // namespace curvet::svg
