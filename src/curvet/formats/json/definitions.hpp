#pragma once

#include "curvet/formats/json/lettering.hpp"
#include "curvet/scene/scene.hpp"

#include <map>

namespace curvet::json {

/// The values that a scene file may name in its tables, so that many paths share one. Each is read when it is first
/// used, so their order is free.
class Definitions {
public:
    /// Counts one more group or artwork around what is being read, for as long as it lives.
    class Level {
    public:
        Level(Definitions& definitions, const Node& node);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --*depth_; }

    private:
        int* depth_;
    };

    /// Both must outlive this.
    Definitions(std::string_view text, const Origin& origin) : text_(text), lettering_(origin) {}

    /// The top object as far as it has been parsed, which must outlive the calls that follow.
    void look_in(const nlohmann::json& top) { top_ = &top; }

    // Each takes a name or the value itself.
    [[nodiscard]] Shared<Paint> paint(const Node& node);
    [[nodiscard]] Shared<Filter> filter(const Node& node);
    [[nodiscard]] Shared<Artwork> artwork(const Node& node);
    [[nodiscard]] Shared<Image> image(const Node& node);

    [[nodiscard]] Lettering& lettering() { return lettering_; }

    /// Finds the faults in values that nothing uses.
    void read_the_rest();

private:
    template <class T> struct Table {
        std::string_view key;
        /// A value is empty while it is being read.
        std::map<std::string, Shared<T>> values{};
    };

    template <class T> Shared<T> named(Table<T>& table, const std::string& name, const Node& use);
    template <class T> Shared<T> in_place(const Node& node);
    template <class T> void read_all(Table<T>& table);
    [[nodiscard]] const nlohmann::json& top_with(std::string_view table, const std::string& name);

    std::string_view text_;
    Lettering lettering_;
    const nlohmann::json* top_ = nullptr;
    std::optional<nlohmann::json> whole_;
    Table<Paint> paints_{"paints"};
    Table<Filter> filters_{"filters"};
    Table<Artwork> artworks_{"artworks"};
    Table<Image> images_{"images"};
    int depth_ = 0;
};

} // namespace curvet::json
