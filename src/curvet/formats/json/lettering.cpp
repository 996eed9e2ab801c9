#include "curvet/formats/json/lettering.hpp"

#include "curvet/formats/font_names.hpp"
#include "curvet/formats/json/values.hpp"

namespace curvet::json {
namespace {

std::string read_string(const Node& node) { return node.string(); }

std::uint16_t read_count(const Node& node) {
    const double number = node.number(0, UINT16_MAX);
    node.expect(number == std::floor(number), "a whole number");
    return static_cast<std::uint16_t>(number);
}

std::optional<double> read_within(const Node& object, std::string_view key, double lowest, double highest) {
    return read_or(object, key, [&](const Node& node) { return std::optional{node.number(lowest, highest)}; });
}

/// Calls `take` with each tag and value of the object under `key`.
template <class Take> void for_each_tag(const Node& entry, std::string_view key, const Take& take) {
    if (const auto tags = entry.find(key)) {
        tags->expect(tags->value().is_object(), "an object of OpenType tags");
        for (auto member = tags->value().begin(); member != tags->value().end(); ++member) {
            const Node value = tags->at(member.key());
            value.blamed_for([&] { take(member.key(), value); });
        }
    }
}

std::optional<Path2> read_baseline(const Node& node) {
    node.allow_keys(path_keys());
    return plan(read_path(node));
}

} // namespace

bool Lettering::is_text(const Node& entry) {
    const auto type = entry.find("type");
    return entry.find("text") || (type && type->value() == "text");
}

std::vector<std::string_view> Lettering::keys(std::initializer_list<std::string_view> others) {
    std::vector<std::string_view> all{"type",     "text",      "font",           "face",         "size",
                                      "weight",   "style",     "stretch",        "variations",   "features",
                                      "language", "direction", "letter_spacing", "word_spacing", "line_height",
                                      "align",    "position",  "along"};
    all.insert(all.end(), others);
    return all;
}

FontChoice Lettering::read_fonts(const Node& entry) {
    const auto names = entry.find("font");
    FontChoice choice = names.value_or(entry).blamed_for([&] {
        return choose_fonts(names ? read_one_or_more(*names, read_string) : std::vector<std::string>{}, fonts_,
                            read_or(entry, "face", read_count), origin_->folder.value_or(""));
    });
    choice.traits = {read_within(entry, "weight", 1, 1000), read_choice<FontStyle>(entry, "style", font_style_names),
                     read_within(entry, "stretch", 1, 1000)};
    for_each_tag(entry, "variations", [&](const std::string& tag, const Node& value) {
        check_axis(fonts_.primary(choice), tag);
        choice.variations.push_back({tag, read_signed(value)});
    });
    return choice;
}

std::vector<PlacedGlyph> Lettering::read(const Node& entry) {
    if (const auto type = entry.find("type")) {
        type->expect(type->value() == "text", "\"text\", since the entry has text");
    }
    const Node text = entry.at("text");
    TextOptions options{.style = {.font = read_fonts(entry),
                                  .size = read_within(entry, "size", 1e-30, max_magnitude).value_or(TextStyle{}.size),
                                  .language = read_or(entry, "language", read_string),
                                  .letter_spacing = read_or(entry, "letter_spacing", read_signed),
                                  .word_spacing = read_or(entry, "word_spacing", read_signed)},
                        .align = read_choice<Align>(entry, "align", align_names),
                        .direction = read_choice<Direction>(entry, "direction", direction_names),
                        .line_height = read_within(entry, "line_height", 0, max_magnitude),
                        .along = read_or(entry, "along", read_baseline),
                        .position = read_or(entry, "position", read_pair, Vec2{0.0})};
    for_each_tag(entry, "features", [&](const std::string& tag, const Node& value) {
        check_tag(tag);
        options.style.features.push_back({tag, read_count(value)});
    });
    TextBlock block = entry.blamed_for([&] { return layout_text(text.string(), options, fonts_); });
    if (missing_.empty() && !block.missing.empty()) {
        first_missing_ = text.place();
    }
    missing_.merge(block.missing);
    return std::move(block.glyphs);
}

void Lettering::report_missing(std::string_view text) const {
    if (!missing_.empty()) {
        origin_->warn(line_of(text, first_missing_), describe_missing(missing_));
    }
}

} // namespace curvet::json
