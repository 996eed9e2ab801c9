#pragma once

#include "curvet/formats/text.hpp"
#include "curvet/formats/xml_stream.hpp"
#include "curvet/road/road_profile.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet::opendrive {

/// Passes on the first few of a map's flaws, since one fault of an exporter repeats on every road.
class Flaws {
public:
    explicit Flaws(const Origin& origin) : origin_(&origin) {}

    [[nodiscard]] const Origin& origin() const { return *origin_; }

    void report(std::size_t line, std::string_view message) {
        if (++count_ <= most_shown) {
            origin_->warn(line, message);
        } else if (count_ == most_shown + 1) {
            first_hidden_ = line;
        }
    }

    void finish() const {
        if (count_ > most_shown) {
            origin_->warn(first_hidden_, fmt::format("and {} more flaws", count_ - most_shown));
        }
    }

private:
    static constexpr std::size_t most_shown = 50;

    const Origin* origin_;
    std::size_t count_ = 0;
    std::size_t first_hidden_ = 0;
};

/// An element of a map, or one that is missing and so has no attributes or children.
class Node {
public:
    Node(const XmlElement* element, Flaws& flaws) : element_(element), flaws_(&flaws) {}

    explicit operator bool() const { return element_ != nullptr; }
    [[nodiscard]] std::size_t line() const { return element_->line; }

    [[nodiscard]] std::vector<Node> children(std::string_view name) const {
        std::vector<Node> found;
        for (std::size_t i = 0; element_ != nullptr && i < element_->children.size(); ++i) {
            if (local_name(*element_->children[i]) == name) {
                found.emplace_back(element_->children[i], *flaws_);
            }
        }
        return found;
    }

    [[nodiscard]] Node child(std::string_view name) const {
        const std::vector<Node> found = children(name);
        return found.empty() ? Node{nullptr, *flaws_} : found.front();
    }

    [[nodiscard]] std::string_view text(std::string_view key) const {
        return element_ != nullptr ? element_->value(key) : "";
    }

    /// Throws InputError if it is missing or is no number.
    [[nodiscard]] double number(std::string_view key) const {
        // Far beyond any map, and small enough that a cubic of it stays within a scene's range.
        constexpr double largest = 1e15;
        const std::optional<double> value = parse_number(text(key));
        if (!value || std::abs(*value) > largest) {
            fail(text(key).empty() ? fmt::format("<{}> has no {}", local_name(*element_), key)
                                   : fmt::format("{} is {}, which is {}", key, quote(text(key)),
                                                 value ? "too large" : "not a number"));
        }
        return *value;
    }

    [[nodiscard]] double number(std::string_view key, double otherwise) const {
        return text(key).empty() ? otherwise : number(key);
    }

    [[nodiscard]] Polynomial<3> cubic() const {
        return {{number("a", 0), number("b", 0), number("c", 0), number("d", 0)}};
    }

    [[noreturn]] void fail(std::string_view message) const { flaws_->origin().fail(line(), message); }

    /// Names the road that it is part of.
    void warn(std::string_view message) const {
        const XmlElement* road = element_;
        while (road->parent != nullptr && local_name(*road) != "road") {
            road = road->parent;
        }
        flaws_->report(line(), fmt::format("road {}: {}", quote(road->value("id")), message));
    }

private:
    const XmlElement* element_;
    Flaws* flaws_;
};

/// Sorts records by a key and returns its values. Exporters round stations differently from one record to the next, so
/// one that starts just before the record above it starts with that, and replaces it.
inline std::vector<double> sort_records(std::vector<Node>& records, std::string_view key) {
    std::vector<std::pair<double, Node>> sorted;
    sorted.reserve(records.size());
    for (const Node& record : records) {
        const double start = record.number(key, 0);
        const bool rounded = !sorted.empty() && start < sorted.back().first && start > sorted.back().first - 1e-3;
        sorted.emplace_back(rounded ? double{sorted.back().first} : start, record);
    }
    std::ranges::stable_sort(sorted, {}, &std::pair<double, Node>::first);
    std::vector<double> starts(sorted.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        std::tie(starts[i], records[i]) = sorted[i];
    }
    return starts;
}

/// From records that each have a cubic, and a key that says how far beyond `origin` it starts.
[[nodiscard]] inline RoadProfile read_profile(std::vector<Node> records, std::string_view key = "s",
                                              double origin = 0) {
    const std::vector<double> starts = sort_records(records, key);
    std::vector<RoadProfile::Piece> pieces(records.size());
    for (std::size_t i = 0; i < records.size(); ++i) {
        pieces[i] = {origin + starts[i], records[i].cubic()};
    }
    return RoadProfile{std::move(pieces)};
}

} // namespace curvet::opendrive
