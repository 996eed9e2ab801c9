#include "curvet/formats/font_names.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace curvet {
namespace {

using namespace std::string_view_literals;

bool names_a_file(const std::string& name) {
    constexpr std::array extensions{".ttf"sv, ".otf"sv, ".ttc"sv, ".otc"sv, ".woff"sv, ".woff2"sv};
    return name.find('/') != std::string::npos || std::ranges::count(extensions, extension_of(name)) > 0;
}

[[noreturn]] void refuse_family(std::string_view name) {
    constexpr std::size_t most = 3;
    const std::vector<std::string> families = FontLibrary::families();
    std::vector<std::string> lower;
    std::ranges::transform(families, std::back_inserter(lower), lower_case);
    std::vector<std::string_view> rest{lower.begin(), lower.end()};
    std::vector<std::string> near;
    while (near.size() < most && !rest.empty()) {
        const std::string_view nearest = nearest_word(name, rest);
        near.push_back(quote(families[static_cast<std::size_t>(std::ranges::find(lower, nearest) - lower.begin())]));
        std::erase(rest, nearest);
    }
    throw InputError(fmt::format("no font family is named {}; {}{}", quote(name),
                                 near.empty() ? "none is installed" : "the nearest are ", fmt::join(near, ", ")));
}

} // namespace

FontChoice choose_fonts(std::span<const std::string> names, FontLibrary& fonts, int face,
                        const std::filesystem::path& folder) {
    FontChoice choice;
    for (const std::string& name : names) {
        const bool is_first = &name == names.data();
        const std::filesystem::path file = folder / name;
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored)) {
            if (is_first) {
                choice.font = fonts.open(file, face);
            } else {
                fonts.add(choice.families.emplace_back(file.string()), fonts.open(file));
            }
        } else if (names_a_file(name)) {
            throw InputError(fmt::format("{}: there is no such font file", file.string()));
        } else if (fonts.find(name)) {
            choice.families.push_back(name);
        } else {
            refuse_family(name);
        }
    }
    if (face != 0 && !choice.font) {
        throw InputError("a face can be chosen only from a font file");
    }
    return choice;
}

void check_tag(std::string_view tag) {
    if (tag.size() != 4 || !std::ranges::all_of(tag, [](char letter) { return letter >= ' ' && letter <= '~'; })) {
        throw InputError(fmt::format("{} is not an OpenType tag, which has four letters", quote(tag)));
    }
}

void check_axis(const Font& font, std::string_view tag) {
    if (std::ranges::count(font.axes(), tag, &Axis::tag) == 0) {
        std::vector<std::string> axes;
        for (const Axis& axis : font.axes()) {
            axes.push_back(fmt::format("{} from {:g} to {:g}", quote(axis.tag), axis.min, axis.max));
        }
        throw InputError(fmt::format("{} has no axis {}; {}{}", font.name(), quote(tag),
                                     axes.empty() ? "it is not a variable font" : "it has ", fmt::join(axes, ", ")));
    }
}

Variation parse_variation(std::string_view text) {
    std::string_view rest = text;
    const std::string_view tag = trim(take_until(rest, '='));
    const std::optional<double> value = parse_number(trim(rest));
    if (!value) {
        throw InputError(fmt::format("{} is not an axis and a number, such as wght=700", quote(text)));
    }
    return {std::string{tag}, *value};
}

Feature parse_feature(std::string_view text) {
    std::string_view rest = trim(text);
    const bool is_off = rest.starts_with('-');
    rest.remove_prefix(is_off || rest.starts_with('+') ? 1 : 0);
    const bool has_value = rest.find('=') != std::string_view::npos;
    const std::string_view tag = trim(take_until(rest, '='));
    check_tag(tag);
    const double value = has_value ? parse_number(trim(rest)).value_or(-1) : static_cast<double>(!is_off);
    if (value < 0 || value > UINT16_MAX || value != std::floor(value)) {
        throw InputError(fmt::format("{} is not a feature and a whole number, such as liga=0", quote(text)));
    }
    return {std::string{tag}, static_cast<std::uint32_t>(value)};
}

} // namespace curvet
