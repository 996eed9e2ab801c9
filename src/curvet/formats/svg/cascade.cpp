#include "curvet/formats/svg/cascade.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>

namespace curvet::svg {
namespace {

constexpr int max_sheet_depth = 8;

void add_declarations(std::string_view block, std::vector<Declaration>& declarations) {
    while (!block.empty()) {
        std::string_view rest = take_outside(block, ";");
        const std::string_view name = trim(take_until(rest, ':'));
        const std::string_view value = trim(take_outside(rest, "!"));
        const Property* property = css_property(name);
        const bool important = is_keyword(trim(rest), "important");
        if (!important && !rest.empty()) {
            continue;
        }
        const Weight weight = important ? Weight::important : Weight::normal;
        if (property != nullptr || name.starts_with("--")) {
            declarations.push_back({property, name, value, weight});
        } else if (is_keyword(name, "font")) {
            for (const auto& [longhand, part] : expand_font(value)) {
                declarations.push_back({css_property(longhand), longhand, part, weight});
            }
        }
    }
}

/// Whether one word of a media query holds for a still picture on a light screen. Nothing if that is not known.
std::optional<bool> media_word_holds(std::string_view word) {
    if (!word.starts_with('(')) {
        return is_any_keyword(word, {"all", "screen", "only", "and", "not"});
    }
    std::string_view value = trim(word, "() \t\r\n");
    const std::string name = lower_case(trim(take_until(value, ':')));
    if (name.starts_with("prefers-") || name == "forced-colors" || name == "inverted-colors") {
        return is_any_keyword(trim(value), {"light", "no-preference", "none"});
    }
    return {};
}

bool media_applies(std::string_view queries, const Element& owner) {
    bool applies = trim(queries).empty();
    while (!queries.empty() && !applies) {
        const std::vector<std::string_view> words = split_words(take_outside(queries, ","));
        const auto fails = [](std::string_view word) { return !media_word_holds(word).value_or(true); };
        const auto unknown =
            std::ranges::find_if_not(words, [](auto word) { return media_word_holds(word).has_value(); });
        const bool holds = std::ranges::none_of(words, fails);
        if (holds && unknown != words.end()) {
            refuse(owner, "the media query " + quote(*unknown));
        } else {
            applies = !words.empty() && holds != is_keyword(words.front(), "not");
        }
    }
    return applies;
}

/// The rarest thing that an element needs in order to match.
std::string key_of(const Selector& selector) {
    std::string key;
    for (const Condition& condition : selector.compounds.back().conditions) {
        if (condition.kind == Condition::Kind::name) {
            key = condition.key;
        } else if (condition.key == "id" && condition.comparison == '=' && !condition.any_case) {
            return "#" + condition.value;
        } else if (condition.key == "class" && condition.comparison == '~' && !condition.any_case) {
            key = "." + condition.value;
        }
    }
    return key;
}

} // namespace

void Cascade::add_sheet(const Element& style) {
    if (is_any_keyword(style.value("type"), {"", "text/css"}) && media_applies(style.value("media"), style)) {
        add_rules(keep(style.text), {&style, style.document->origin().folder});
    }
}

void Cascade::import_sheet(std::string_view url, const std::optional<std::filesystem::path>& folder,
                           const Element& owner, int depth) {
    if (const std::optional<Resource> sheet = owner.document->resources().fetch(url, folder, owner)) {
        add_rules(keep(sheet->bytes), {&owner, sheet->origin.folder, depth});
    }
}

std::string_view Cascade::keep(std::string_view css) { return texts_.emplace_back(without_comments(css)); }

void Cascade::add_rules(std::string_view css, const Sheet& sheet) {
    while (!(css = trim(css)).empty() && sheet.depth < max_sheet_depth) {
        if (css.starts_with("<!--") || css.starts_with("-->")) {
            css.remove_prefix(css.starts_with('<') ? 4 : 3);
            continue;
        }
        const std::string_view stops = css.starts_with('@') ? "{;" : "{";
        const bool has_block = css.substr(find_outside(css, stops)).starts_with('{');
        const std::string_view prelude = take_outside(css, stops);
        const std::string_view block = has_block ? take_outside(css, "}") : "";
        if (prelude.starts_with('@')) {
            add_at_rule(prelude, block, sheet);
        } else if (find_outside(block, "{") < block.size()) {
            refuse(*sheet.owner, "a nested CSS rule");
        } else {
            add_rule(prelude, block);
        }
    }
}

void Cascade::add_at_rule(std::string_view prelude, std::string_view block, const Sheet& sheet) {
    const std::string name = lower_case(prelude.substr(0, prelude.find_first_of(" \t\r\n\f(\"'")));
    prelude = trim(prelude.substr(name.size()));
    if (name == "@import") {
        std::string_view address = take_outside(prelude, white_space);
        if (media_applies(prelude, *sheet.owner)) {
            const std::optional<std::string_view> url = take_url(address);
            import_sheet(url.value_or(unquoted(address)), sheet.folder, *sheet.owner, sheet.depth + 1);
        }
    } else if (name == "@media" && media_applies(prelude, *sheet.owner)) {
        add_rules(block, {sheet.owner, sheet.folder, sheet.depth + 1});
    } else if (name == "@font-face") {
        FontFace& face = font_faces_.emplace_back(FontFace{sheet.owner, sheet.folder});
        while (!block.empty()) {
            std::string_view value = take_outside(block, ";");
            const std::string descriptor = lower_case(trim(take_until(value, ':')));
            face.descriptors[descriptor] = trim(value);
        }
    } else if (is_any_keyword(name, {"@supports", "@layer", "@container", "@scope"}) && !trim(block).empty()) {
        refuse(*sheet.owner, "the CSS rule " + name);
    }
}

void Cascade::add_rule(std::string_view selectors, std::string_view block) {
    std::vector<Declaration>& declarations = blocks_.emplace_back();
    add_declarations(block, declarations);
    if (declarations.empty()) {
        return;
    }
    for (Selector& selector : parse_selectors(selectors)) {
        index_[key_of(selector)].push_back(rules_.size());
        rules_.push_back({std::move(selector), declarations});
    }
}

std::vector<const Cascade::Rule*> Cascade::rules_for(const Element& element) const {
    std::vector<const Rule*> rules;
    const auto add = [&](std::string_view key) {
        if (const auto found = index_.find(key); found != index_.end()) {
            for (const std::size_t number : found->second) {
                if (matches(rules_[number].selector, element)) {
                    rules.push_back(&rules_[number]);
                }
            }
        }
    };
    if (!rules_.empty()) {
        add("");
        add(element.name);
        add(std::string{"#"}.append(element.value("id")));
        for (const std::string_view name : split_words(element.value("class"))) {
            add(std::string{"."}.append(name));
        }
    }
    std::ranges::sort(rules, {}, [](const Rule* rule) { return std::pair{rule->selector.specificity, rule}; });
    return rules;
}

std::vector<Declaration> Cascade::declarations_of(const Element& element) {
    std::vector<Declaration> declarations;
    for (const auto& [name, value] : element.attributes) {
        if (const Property* property = attribute_property(element.name, name)) {
            declarations.push_back({property, name, trim(value), Weight::attribute});
        }
    }
    for (const Rule* rule : rules_for(element)) {
        spend(element, rule->declarations.size());
        declarations.insert(declarations.end(), rule->declarations.begin(), rule->declarations.end());
    }
    const std::string_view own = element.value("style");
    add_declarations(own.find("/*") == std::string_view::npos ? own : keep(own), declarations);
    if (!std::ranges::is_sorted(declarations, {}, &Declaration::weight)) {
        std::ranges::stable_sort(declarations, {}, &Declaration::weight);
    }
    return declarations;
}

} // namespace curvet::svg
