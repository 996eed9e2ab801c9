#pragma once

#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <nlohmann/json.hpp>

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace curvet::json {

/// The keys and indices that lead from the top of a document to a value.
using Place = std::vector<std::variant<std::string, std::size_t>>;

/// As in paths[2].stroke.width.
[[nodiscard]] std::string describe(const Place& place);

/// The line on which the value at `place` starts or, with no place, on which the text stops being JSON.
[[nodiscard]] std::size_t line_of(std::string_view text, const std::optional<Place>& place);

/// A fault in the value at a place.
class ValueError : public std::runtime_error {
public:
    ValueError(Place place, const std::string& message) : std::runtime_error(message), place_(std::move(place)) {}
    [[nodiscard]] const Place& place() const { return place_; }

private:
    Place place_;
};

/// A value that knows its place. It refers to its parent, which must outlive it. Each reader throws ValueError.
class Node {
public:
    Node(const nlohmann::json& value, const Node* parent, std::variant<std::string_view, std::size_t> step)
        : value_(&value), parent_(parent), step_(step) {}

    [[nodiscard]] const nlohmann::json& value() const { return *value_; }
    [[nodiscard]] Place place() const;
    [[noreturn]] void fail(const std::string& message) const { throw ValueError(place(), message); }

    /// Requires an object with no other keys.
    void allow_keys(std::span<const std::string_view> keys) const;
    [[nodiscard]] std::optional<Node> find(std::string_view key) const;
    [[nodiscard]] Node at(std::string_view key) const;

    [[nodiscard]] double number(double lowest, double highest) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] const std::string& string() const;

    /// The index of the string among `names`, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

    template <class Read> [[nodiscard]] auto list(const Read& read) const {
        expect(value_->is_array(), "a list");
        std::vector<decltype(read(*this))> items;
        items.reserve(value_->size());
        for (const nlohmann::json& item : *value_) {
            items.push_back(read(Node{item, this, items.size()}));
        }
        return items;
    }

    /// Runs `work`, and blames this value if it rejects its arguments.
    template <class Work>
    auto blamed_for(const Work& work) const { // NOLINT(modernize-use-nodiscard): work may give nothing.
        try {
            return work();
        } catch (const std::invalid_argument& error) {
            fail(error.what());
        }
    }

    void expect(bool holds, std::string_view wanted) const;

private:
    const nlohmann::json* value_;
    const Node* parent_;
    std::variant<std::string_view, std::size_t> step_;
};

} // namespace curvet::json
