#pragma once

#include "curvet/formats/json/node.hpp"
#include "curvet/formats/read_options.hpp"
#include "curvet/text/layout.hpp"

namespace curvet::json {

/// Sets the text entries of a scene file, all from one library of fonts.
class Lettering {
public:
    explicit Lettering(const Origin& origin) : origin_(&origin) {}

    /// Whether an entry of "paths" is text.
    [[nodiscard]] static bool is_text(const Node& entry);
    /// The keys that only text has, and `others`.
    [[nodiscard]] static std::vector<std::string_view> keys(std::initializer_list<std::string_view> others);

    [[nodiscard]] std::vector<PlacedGlyph> read(const Node& entry);

    /// Warns once of all the characters that no font had. `text` is the file's.
    void report_missing(std::string_view text) const;

private:
    [[nodiscard]] FontChoice read_fonts(const Node& entry);

    const Origin* origin_;
    FontLibrary fonts_;
    std::set<char32_t> missing_;
    Place first_missing_;
};

} // namespace curvet::json
