#include "curvet/formats/json/entries.hpp"

#include "curvet/formats/json/shape.hpp"
#include "curvet/formats/json/values.hpp"

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

/// Any of these makes an entry a layer.
constexpr std::array layer_keys{"opacity"sv, "blend"sv, "clip"sv, "mask"sv, "filter"sv};

std::vector<std::string_view> with_layer_keys(std::vector<std::string_view> keys) {
    keys.insert(keys.end(), layer_keys.begin(), layer_keys.end());
    return keys;
}

Mask read_clip(const Node& node) {
    static const std::vector keys = path_keys({"subpaths", "transform", "rule"});
    node.allow_keys(keys);
    const Shape shape{.subpaths = read_subpaths(node),
                      .stroke = {.width = 0.0},
                      .transform = read_or(node, "transform", read_matrix),
                      .fill = Fill{.rule = read_choice<FillRule>(node, "rule", fill_rule_names)}};
    return {.art = share(Artwork{.shapes = {shape}})};
}

Mask read_mask(const Node& node, Definitions& definitions) {
    node.allow_keys(std::array{"art"sv, "kind"sv, "transform"sv});
    return {definitions.artwork(node.at("art")), read_choice<MaskKind>(node, "kind", mask_kind_names),
            read_or(node, "transform", read_matrix)};
}

Group read_layer(const Node& entry, Definitions& definitions) {
    Group group{.opacity = read_or(entry, "opacity", read_opacity, 1),
                .blend = read_choice<Blend>(entry, "blend", blend_names),
                .filter = read_or(entry, "filter", [&](const Node& node) { return definitions.filter(node); })};
    if (const auto masks = entry.find("mask")) {
        group.masks = read_one_or_more(*masks, [&](const Node& node) { return read_mask(node, definitions); });
    }
    if (const auto clip = entry.find("clip")) {
        group.masks.push_back(read_clip(*clip));
    }
    return group;
}

void place(Group& group, const Affine& transform) {
    for (Mask& mask : group.masks) {
        mask.transform = transform * mask.transform;
    }
    if (group.filter) {
        group.filter = share(Filter{group.filter->steps, group.filter->region, transform * group.filter->transform});
    }
}

} // namespace

void Entries::add(const Node& entry) {
    static const std::vector group_keys = with_layer_keys({"paths", "transform"});
    static const std::vector shape_keys =
        with_layer_keys(path_keys({"subpaths", "transform", "stroke", "fill", "paths", "text"}));
    static const std::vector text_keys = with_layer_keys(Lettering::keys({"transform", "stroke", "fill"}));
    const bool is_group = entry.find("paths").has_value();
    const std::vector<std::string_view>& own_keys = Lettering::is_text(entry) ? text_keys : shape_keys;
    entry.allow_keys(is_group ? group_keys : own_keys);
    const std::size_t first_shape = art.shapes.size();
    const std::size_t first_group = art.groups.size();
    if (is_group ||
        std::ranges::any_of(layer_keys, [&](std::string_view key) { return entry.find(key).has_value(); })) {
        add_group(entry);
    } else {
        add_content(entry);
    }
    if (const auto node = entry.find("transform")) {
        const Affine transform = read_matrix(*node);
        for (Shape& shape : std::span{art.shapes}.subspan(first_shape)) {
            shape.transform = transform * shape.transform;
        }
        for (Group& group : std::span{art.groups}.subspan(first_group)) {
            place(group, transform);
        }
    }
}

void Entries::add_all(const Node& list) {
    list.expect(list.value().is_array(), "a list of paths");
    for (std::size_t i = 0; i < list.value().size(); ++i) {
        add({list.value()[i], &list, i});
    }
}

void Entries::add_content(const Node& entry) {
    if (const auto paths = entry.find("paths")) {
        add_all(*paths);
        return;
    }
    if (Lettering::is_text(entry)) {
        add_text(entry);
        return;
    }
    ShapeEntry read = read_shape(entry, read_subpaths(entry), *definitions_);
    if (read.needs_default_width) {
        default_widths.push_back(art.shapes.size());
    }
    art.shapes.push_back(std::move(read.shape));
}

void Entries::add_text(const Node& entry) {
    const std::vector<PlacedGlyph> glyphs = definitions_->lettering().read(entry);
    const ShapeEntry look =
        entry.find("fill") || entry.find("stroke") ? read_shape(entry, {}, *definitions_) : ShapeEntry{filled_text()};
    Artwork drawn = entry.blamed_for([&] { return draw_glyphs(glyphs, look.shape); });
    for (std::size_t i = 0; i < drawn.shapes.size(); ++i) {
        if (look.needs_default_width && drawn.shapes[i].stroke.max_width() > 0) {
            default_widths.push_back(art.shapes.size() + i);
        }
    }
    append(art, std::move(drawn));
}

void Entries::add_group(const Node& entry) {
    const Definitions::Level level{*definitions_, entry};
    const std::size_t index = art.groups.size();
    const std::size_t first = art.shapes.size();
    art.groups.push_back(read_layer(entry, *definitions_));
    add_content(entry);
    if (art.shapes.size() == first) {
        // A group needs a shape, and even an empty one may have a filter that paints.
        art.shapes.emplace_back();
    }
    art.groups[index].first = first;
    art.groups[index].count = art.shapes.size() - first;
}

} // namespace curvet::json
