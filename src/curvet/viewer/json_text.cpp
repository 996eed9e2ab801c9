#include "curvet/viewer/json_text.hpp"

#include "curvet/formats/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <vector>

namespace curvet::viewer {
namespace {

using Json = nlohmann::json;

/// The first of `marks` from `at` on that is in no string, list or object which opens there.
std::size_t find_outermost(std::string_view text, std::size_t at, std::string_view marks) {
    for (int depth = 0; depth > 0 || marks.find(text[at]) == std::string_view::npos; ++at) {
        if (text[at] == '"') {
            for (++at; text[at] != '"';) {
                at += text[at] == '\\' ? 2U : 1U;
            }
        }
        depth += text[at] == '[' || text[at] == '{' ? 1 : 0;
        depth -= text[at] == ']' || text[at] == '}' ? 1 : 0;
    }
    return at;
}

/// The text between the commas of a list or an object, spaces included.
std::vector<std::string> items_of(std::string_view container) {
    std::vector<std::string> items;
    for (std::size_t at = 1; at < container.size();) {
        const std::size_t end = find_outermost(container, at, ",]}");
        if (const std::string_view item = container.substr(at, end - at); !trim(item).empty()) {
            items.emplace_back(item);
        }
        at = end + 1;
    }
    return items;
}

std::string joined(const std::vector<std::string>& items, const Json& container) {
    std::string text = container.is_array() ? "[" : "{";
    for (const std::string& item : items) {
        text += (&item == items.data() ? "" : ",") + item;
    }
    return text + (container.is_array() ? "]" : "}");
}

std::string key_text(const std::string& key) { return Json(key).dump() + ": "; }

/// On one line, as people write it.
std::string written(const Json& value) {
    if (!value.is_structured()) {
        const std::string text = value.dump();
        return value.is_number() && text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
    }
    std::vector<std::string> items;
    for (const auto& [key, item] : value.items()) {
        items.push_back(
            fmt::format("{}{}{}", items.empty() ? "" : " ", value.is_object() ? key_text(key) : "", written(item)));
    }
    return joined(items, value);
}

std::string rewritten(std::string_view spaced, const Json& value);

std::vector<std::string> members_for(const std::vector<std::string>& old, const Json& object) {
    std::vector<std::string> members;
    std::set<std::string> kept;
    for (const std::string& member : old) {
        const std::size_t colon = find_outermost(member, 0, ":");
        if (const auto key = Json::parse(member.substr(0, colon)).get<std::string>(); object.contains(key)) {
            members.push_back(member.substr(0, colon + 1) + rewritten(member.substr(colon + 1), object[key]));
            kept.insert(key);
        }
    }
    for (const auto& [key, value] : object.items()) {
        if (!kept.contains(key)) {
            members.push_back(fmt::format("{}{}{}", members.empty() ? "" : " ", key_text(key), written(value)));
        }
    }
    return members;
}

/// Items are paired from the back for as long as they are equal, and the rest from the front.
std::vector<std::string> elements_for(const std::vector<std::string>& old, const Json& list) {
    std::size_t old_front = old.size();
    std::size_t front = list.size();
    while (old_front > 1 && front > 1 && Json::parse(old[old_front - 1]) == list[front - 1]) {
        --old_front;
        --front;
    }
    const std::string indent = old.size() > 1 ? old[1].substr(0, old[1].find_first_not_of(white_space)) : " ";
    std::vector<std::string> elements;
    elements.reserve(list.size());
    for (std::size_t i = 0; i < front; ++i) {
        elements.push_back(i < old_front ? rewritten(old[i], list[i]) : (i == 0 ? "" : indent) + written(list[i]));
    }
    elements.insert(elements.end(), old.begin() + static_cast<std::ptrdiff_t>(old_front), old.end());
    return elements;
}

std::string rewritten_container(std::string_view text, const Json& value) {
    // The space before the closing bracket stays last, whichever item comes to stand before it.
    const std::size_t end = text.find_last_not_of(white_space, text.size() - 2) + 1;
    const std::vector<std::string> old = items_of(std::string{text.substr(0, end)} + text.back());
    std::string result = joined(value.is_array() ? elements_for(old, value) : members_for(old, value), value);
    result.pop_back();
    return result.append(text.substr(end));
}

std::string rewritten(std::string_view spaced, const Json& value) {
    const Json old = Json::parse(spaced);
    std::string result{spaced};
    if (old != value) {
        const std::string_view text = trim(spaced);
        const bool alike = old.is_structured() && old.type() == value.type();
        result.replace(spaced.find_first_not_of(white_space), text.size(),
                       alike ? rewritten_container(text, value) : written(value));
    }
    return result;
}

} // namespace

std::string rewrite(std::string_view text, const Json& value) {
    const std::size_t start = text.find('{'); // After any byte order mark.
    return std::string{text.substr(0, start)} + rewritten(text.substr(start), value);
}

} // namespace curvet::viewer
