#include "curvet/text/unicode.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <memory>
#include <span>

namespace curvet {

std::u32string decode_utf8(std::string_view text) {
    constexpr hb_codepoint_t invalid = 0x110000;
    const std::shared_ptr<hb_buffer_t> buffer{hb_buffer_create(), hb_buffer_destroy};
    hb_buffer_set_replacement_codepoint(buffer.get(), invalid);
    hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, static_cast<int>(text.size()));
    if (hb_buffer_allocation_successful(buffer.get()) == 0) {
        throw std::bad_alloc();
    }
    unsigned count = 0;
    const hb_glyph_info_t* first = hb_buffer_get_glyph_infos(buffer.get(), &count);
    std::u32string characters;
    for (const hb_glyph_info_t& info : std::span{first, count}) {
        if (info.codepoint == invalid) {
            throw InputError(fmt::format("the text is not UTF-8 at byte {}", info.cluster + 1));
        }
        characters.push_back(info.codepoint);
    }
    return characters;
}

std::string describe_missing(const std::set<char32_t>& characters) {
    constexpr std::size_t most = 20;
    std::vector<std::uint32_t> numbers(characters.begin(), characters.end());
    numbers.resize(std::min(numbers.size(), most));
    return fmt::format("no font has U+{:04X}{}", fmt::join(numbers, ", U+"),
                       characters.size() > most ? fmt::format(" and {} more", characters.size() - most) : "");
}

} // namespace curvet

namespace curvet::text {
namespace {

hb_unicode_general_category_t category_of(char32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

FriBidiParType paragraph_type(Direction direction) {
    constexpr std::array<FriBidiParType, 3> types{FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
    return types.at(static_cast<std::size_t>(direction));
}

} // namespace

bool is_invisible(char32_t character) {
    const bool selects_variation =
        (character >= 0xFE00 && character <= 0xFE0F) || (character >= 0xE0000 && character <= 0xE0FFF);
    // The number signs of Arabic and Syriac are in the same category, but are drawn.
    const bool is_sign = character >= 0x600 && character <= 0x8FF && character != 0x61C;
    return selects_variation || (category_of(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT && !is_sign);
}

bool is_blank(char32_t character) {
    return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR || is_invisible(character);
}

bool is_emoji(std::u32string_view cluster) {
    const auto holds = [&](char32_t selector) { return cluster.find(selector) != std::u32string_view::npos; };
    return holds(0xFE0F) || (!holds(0xFE0E) && cluster.front() >= 0x1F1E6 && cluster.front() <= 0x1FAFF);
}

bool is_joined(std::uint32_t script) {
    constexpr std::array joined{HB_SCRIPT_ARABIC, HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_MANDAIC, HB_SCRIPT_MONGOLIAN,
                                HB_SCRIPT_NKO,    HB_SCRIPT_PHAGS_PA,        HB_SCRIPT_SYRIAC};
    return std::ranges::find(joined, hb_script_from_iso15924_tag(script)) != joined.end();
}

std::vector<std::uint32_t> scripts_of(std::u32string_view text) {
    std::vector<std::uint32_t> scripts;
    std::uint32_t current = 0;
    for (const char32_t character : text) {
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN) {
            if (current == 0) {
                std::ranges::fill(scripts, script);
            }
            current = script;
        }
        scripts.push_back(current);
    }
    return scripts;
}

Embedding embedding_of(std::u32string_view text, Direction direction) {
    const std::vector<FriBidiChar> characters(text.begin(), text.end());
    const auto count = static_cast<FriBidiStrIndex>(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    FriBidiParType base = paragraph_type(direction);
    fribidi_get_bidi_types(characters.data(), count, types.data());
    fribidi_get_bracket_types(characters.data(), count, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &base, levels.data()) == 0) {
        throw std::bad_alloc();
    }
    return {levels, base == FRIBIDI_PAR_RTL};
}

} // namespace curvet::text
