#pragma once

#include "curvet/formats/svg/path_builder.hpp"
#include "curvet/formats/svg/style.hpp"

#include <string_view>
#include <unordered_map>

namespace curvet::svg {

struct Geometry {
    Outline outline{};
    Box2 bounds{};
    bool straight = true; ///< Each subpath lies on a line, so a fill cannot show.
};

[[nodiscard]] bool is_shape(std::string_view element_name);

/// The geometry of paths and basic shapes.
class ShapeReader {
public:
    /// It has no subpaths if it draws nothing. The data of an element that is `reused` is parsed once.
    /// Throws InputError for a coordinate that is too large.
    [[nodiscard]] Geometry read(const Element& element, const Style& style, Vec2 viewport, OutlineOptions options,
                                bool reused);

private:
    struct Parsed {
        Geometry geometry;
        OutlineOptions options;
    };

    std::unordered_map<const char*, Parsed> parsed_; ///< By the address of the data.
};

} // namespace curvet::svg
