#include "curvet/formats/json/node.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace curvet::json {

std::string describe(const Place& place) {
    std::string text;
    for (const auto& step : place) {
        const auto* key = std::get_if<std::string>(&step);
        text += key != nullptr ? fmt::format("{}{}", text.empty() ? "" : ".", trim(quote(*key), "'"))
                               : fmt::format("[{}]", std::get<std::size_t>(step));
    }
    return text;
}

/// The parser keeps no positions, so the text is parsed again, from a stream that can be asked how far it is.
std::size_t line_of(std::string_view text, const std::optional<Place>& place) {
    using Event = nlohmann::json::parse_event_t;
    std::istringstream stream{std::string{text}};
    std::optional<std::size_t> offset;
    Place here;
    const auto position = [&] {
        return static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    };
    const auto follow = [&](int /*depth*/, Event event, nlohmann::json& parsed) {
        const bool ends = event == Event::object_end || event == Event::array_end;
        if (event == Event::key) {
            here.back() = parsed.get<std::string>();
        } else if (ends) {
            here.pop_back();
        }
        if (!offset && !ends && here == place) {
            offset = position();
        }
        if (event == Event::object_start) {
            here.emplace_back(std::string{});
        } else if (event == Event::array_start) {
            here.emplace_back(std::size_t{0});
        } else if (auto* index = here.empty() ? nullptr : std::get_if<std::size_t>(&here.back())) {
            ++*index;
        }
        return !ends;
    };
    [[maybe_unused]] const auto discarded = nlohmann::json::parse(stream, follow, false);
    // The parser has read one character past a number, and that may be the end of the line.
    const std::string_view before = text.substr(0, offset.value_or(position()) - 1);
    return 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
}

Place Node::place() const {
    Place steps;
    for (const Node* node = this; node->parent_ != nullptr; node = node->parent_) {
        if (const auto* key = std::get_if<std::string_view>(&node->step_)) {
            steps.emplace_back(std::string{*key});
        } else {
            steps.emplace_back(std::get<std::size_t>(node->step_));
        }
    }
    std::ranges::reverse(steps);
    return steps;
}

void Node::allow_keys(std::span<const std::string_view> keys) const {
    expect(value_->is_object(), "an object");
    for (auto member = value_->begin(); member != value_->end(); ++member) {
        if (std::ranges::find(keys, member.key()) == keys.end()) {
            Node{*member, this, member.key()}.fail(
                fmt::format("unknown key; did you mean '{}'?", nearest_word(member.key(), keys)));
        }
    }
}

std::optional<Node> Node::find(std::string_view key) const {
    expect(value_->is_object(), "an object");
    const auto member = value_->find(key);
    return member == value_->end() ? std::nullopt : std::optional{Node{*member, this, member.key()}};
}

Node Node::at(std::string_view key) const {
    const std::optional<Node> member = find(key);
    if (!member) {
        fail(fmt::format("'{}' is missing", key));
    }
    return *member;
}

double Node::number(double lowest, double highest) const {
    expect(value_->is_number(), "a number");
    const auto number = value_->get<double>();
    if (number < lowest || number > highest) {
        fail(fmt::format("{} is out of range: it must be at {} {}", number, number < lowest ? "least" : "most",
                         number < lowest ? lowest : highest));
    }
    return number;
}

bool Node::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

const std::string& Node::string() const {
    expect(value_->is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

std::size_t Node::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lower_case(string()));
    if (found == names.end()) {
        fail(fmt::format("{} is not one of {}", quote(string()), fmt::join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void Node::expect(bool holds, std::string_view wanted) const {
    if (!holds) {
        fail(fmt::format("expected {}, but found {}", wanted, quote(value_->dump())));
    }
}

} // namespace curvet::json
