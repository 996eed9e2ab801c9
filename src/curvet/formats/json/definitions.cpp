#include "curvet/formats/json/definitions.hpp"

#include "curvet/formats/data_url.hpp"
#include "curvet/formats/images.hpp"
#include "curvet/formats/json/entries.hpp"
#include "curvet/formats/json/filter.hpp"
#include "curvet/formats/json/paint.hpp"
#include "curvet/formats/json/stream.hpp"

#include <fmt/format.h>

namespace curvet::json {
namespace {

Image read_image(const Node& node) {
    node.expect(is_data_url(node.string()), "a data: URL");
    return node.blamed_for([&] { return decode_image(decode_data_url(node.string())); });
}

bool defines(const nlohmann::json& top, std::string_view table, const std::string& name) {
    const auto found = top.find(table);
    return found != top.end() && found->contains(name);
}

std::string hint(const Node& top, std::string_view table, std::string_view name) {
    std::vector<std::string_view> names;
    if (const auto found = top.find(table); found && found->value().is_object()) {
        for (auto member = found->value().begin(); member != found->value().end(); ++member) {
            names.emplace_back(member.key());
        }
    }
    return names.empty() ? "" : fmt::format("; did you mean {}?", quote(nearest_word(name, names)));
}

} // namespace

Shared<Paint> Definitions::paint(const Node& node) {
    return node.value().is_string() ? named(paints_, node.string(), node) : in_place<Paint>(node);
}

Shared<Filter> Definitions::filter(const Node& node) {
    return node.value().is_string() ? named(filters_, node.string(), node) : in_place<Filter>(node);
}

Shared<Artwork> Definitions::artwork(const Node& node) {
    return node.value().is_string() ? named(artworks_, node.string(), node) : in_place<Artwork>(node);
}

Shared<Image> Definitions::image(const Node& node) {
    return is_data_url(node.string()) ? in_place<Image>(node) : named(images_, node.string(), node);
}

void Definitions::read_the_rest() {
    read_all(paints_);
    read_all(filters_);
    read_all(artworks_);
    read_all(images_);
}

template <class T> Shared<T> Definitions::named(Table<T>& table, const std::string& name, const Node& use) {
    const auto [entry, is_new] = table.values.try_emplace(name);
    if (is_new) {
        const Node top{top_with(table.key, name), nullptr, ""};
        if (!defines(top.value(), table.key, name)) {
            use.fail(fmt::format("'{}' has no {}{}", table.key, quote(name), hint(top, table.key, name)));
        }
        const Node values = top.at(table.key);
        entry->second = in_place<T>(values.at(name));
    } else if (!entry->second) {
        use.fail(fmt::format("{} is used within itself", quote(name)));
    }
    return entry->second;
}

template <class T> Shared<T> Definitions::in_place(const Node& node) {
    if constexpr (std::is_same_v<T, Paint>) {
        return share(read_paint(node, *this));
    } else if constexpr (std::is_same_v<T, Filter>) {
        return share(read_filter(node));
    } else if constexpr (std::is_same_v<T, Image>) {
        return share(read_image(node));
    } else {
        const Level level{*this, node};
        Entries entries{*this};
        entries.add_all(node);
        return share(std::move(entries.art));
    }
}

template <class T> void Definitions::read_all(Table<T>& table) {
    const Node top{*top_, nullptr, ""};
    if (const auto values = top.find(table.key)) {
        values->expect(values->value().is_object(), "an object");
        for (const auto& member : values->value().items()) {
            named(table, member.key(), *values);
        }
    }
}

/// A table that follows the paths takes a parse of its own.
const nlohmann::json& Definitions::top_with(std::string_view table, const std::string& name) {
    if (defines(*top_, table, name)) {
        return *top_;
    }
    if (!whole_) {
        whole_ = parse_streaming(text_, [](const auto&, const auto&) {});
    }
    return *whole_;
}

Definitions::Level::Level(Definitions& definitions, const Node& node) : depth_(&definitions.depth_) {
    if (++*depth_ > max_nesting) {
        node.fail(fmt::format("groups, masks and patterns are nested more than {} deep", max_nesting));
    }
}

} // namespace curvet::json
