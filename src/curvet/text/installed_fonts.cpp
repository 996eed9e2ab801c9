#include "curvet/text/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <set>

namespace curvet::text {
namespace {

using namespace std::string_view_literals;
using OwnedPattern = std::shared_ptr<FcPattern>;
using OwnedSet = std::shared_ptr<FcFontSet>;

void add_string(FcPattern* pattern, const char* property, std::string_view value) {
    FcPatternAddString(pattern, property, reinterpret_cast<const FcChar8*>(std::string{value}.c_str()));
}

std::vector<std::string> strings_of(const FcPattern* pattern, const char* property) {
    std::vector<std::string> strings;
    FcChar8* value = nullptr;
    for (int i = 0; FcPatternGetString(pattern, property, i, &value) == FcResultMatch; ++i) {
        strings.emplace_back(reinterpret_cast<const char*>(value));
    }
    return strings;
}

int integer_of(const FcPattern* pattern, const char* property) {
    int value = 0;
    FcPatternGetInteger(pattern, property, 0, &value);
    return value;
}

bool flag_of(const FcPattern* pattern, const char* property) {
    FcBool value = FcFalse;
    FcPatternGetBool(pattern, property, 0, &value);
    return value != FcFalse;
}

Range range_of(const FcPattern* pattern, const char* property, double usual) {
    Range range{usual, usual};
    if (FcRange* given = nullptr; FcPatternGetRange(pattern, property, 0, &given) == FcResultMatch) {
        FcRangeGetDouble(given, &range.min, &range.max);
    } else if (FcPatternGetDouble(pattern, property, 0, &range.min) == FcResultMatch) {
        range.max = range.min;
    }
    return range;
}

/// In the order of FontStyle.
constexpr std::array slants{FC_SLANT_ROMAN, FC_SLANT_ITALIC, FC_SLANT_OBLIQUE};

bool is_usable(const FcPattern* pattern) {
    const std::vector<std::string> format = strings_of(pattern, FC_FONTFORMAT);
    return !format.empty() && (format[0] == "TrueType" || format[0] == "CFF") &&
           !strings_of(pattern, FC_FILE).empty() && (flag_of(pattern, FC_OUTLINE) || flag_of(pattern, FC_COLOR));
}

InstalledFace face_of(FcPattern* pattern) {
    const Range weight = range_of(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR);
    const auto* slant = std::ranges::find(slants, integer_of(pattern, FC_SLANT));
    FcPatternReference(pattern);
    return {.file = strings_of(pattern, FC_FILE).front(),
            .index = integer_of(pattern, FC_INDEX),
            .traits = {{FcWeightToOpenTypeDouble(weight.min), FcWeightToOpenTypeDouble(weight.max)},
                       range_of(pattern, FC_WIDTH, FC_WIDTH_NORMAL),
                       slant == slants.end() ? FontStyle::oblique : static_cast<FontStyle>(slant - slants.begin())},
            .color = flag_of(pattern, FC_COLOR),
            .has = [owned = OwnedPattern{pattern, FcPatternDestroy}](char32_t character) {
                FcCharSet* characters = nullptr;
                return FcPatternGetCharSet(owned.get(), FC_CHARSET, 0, &characters) == FcResultMatch &&
                       FcCharSetHasChar(characters, character) != FcFalse;
            }};
}

std::vector<FcPattern*> usable(const FcFontSet* set) {
    std::vector<FcPattern*> patterns;
    if (set != nullptr) {
        std::copy_if(set->fonts, set->fonts + set->nfont, std::back_inserter(patterns), is_usable);
    }
    return patterns;
}

/// With those that the application has given to Fontconfig.
std::vector<FcPattern*> all_usable() {
    std::vector<FcPattern*> patterns = usable(FcConfigGetFonts(nullptr, FcSetApplication));
    std::ranges::copy(usable(FcConfigGetFonts(nullptr, FcSetSystem)), std::back_inserter(patterns));
    return patterns;
}

/// The family, and those that the configuration names as its equals, such as Liberation Sans for Arial. With
/// `loosely`, also those that it merely prefers.
std::vector<std::string> substitutes(std::string_view family, bool loosely) {
    const OwnedPattern pattern{FcPatternCreate(), FcPatternDestroy};
    add_string(pattern.get(), FC_FAMILY, family);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    std::vector<std::string> keys{family_key(family)};
    FcValue value{};
    FcValueBinding binding{};
    for (int i = 0; FcPatternGetWithBinding(pattern.get(), FC_FAMILY, i, &value, &binding) == FcResultMatch; ++i) {
        if (value.type == FcTypeString && (loosely || binding != FcValueBindingWeak)) {
            keys.push_back(family_key(reinterpret_cast<const char*>(value.u.s)));
        }
    }
    return keys;
}

} // namespace

std::string family_key(std::string_view family) {
    const std::shared_ptr<FcChar8> lower{FcStrDowncase(reinterpret_cast<const FcChar8*>(std::string{family}.c_str())),
                                         FcStrFree};
    std::string key{reinterpret_cast<const char*>(lower.get())};
    std::erase(key, ' ');
    return key;
}

bool is_generic(std::string_view family) {
    constexpr std::array names{"serif"sv,   "sans-serif"sv, "sans"sv,      "monospace"sv, "mono"sv,
                               "cursive"sv, "fantasy"sv,    "system-ui"sv, "emoji"sv,     "math"sv};
    return std::ranges::find(names, family_key(family)) != names.end();
}

std::vector<InstalledFace> installed_family(std::string_view family) {
    const std::vector<std::string> keys = substitutes(family, is_generic(family));
    auto best = keys.end();
    std::vector<InstalledFace> faces;
    for (FcPattern* pattern : all_usable()) {
        for (const std::string& name : strings_of(pattern, FC_FAMILY)) {
            const auto found = std::ranges::find(keys, family_key(name));
            if (found < best) {
                best = found;
                faces.clear();
            }
            if (found == best && found != keys.end()) {
                faces.push_back(face_of(pattern));
            }
        }
    }
    return faces;
}

std::vector<InstalledFace> installed_by_likeness(std::span<const std::string> families, const FontTraits& traits,
                                                 std::string_view language) {
    const OwnedPattern pattern{FcPatternCreate(), FcPatternDestroy};
    for (const std::string& family : families) {
        add_string(pattern.get(), FC_FAMILY, family);
    }
    // Left unset, the language would come from the locale.
    add_string(pattern.get(), FC_LANG, language.empty() ? "en" : language);
    FcPatternAddDouble(pattern.get(), FC_WEIGHT, FcWeightFromOpenTypeDouble(traits.weight.value_or(400)));
    FcPatternAddDouble(pattern.get(), FC_WIDTH, traits.stretch.value_or(100));
    FcPatternAddInteger(pattern.get(), FC_SLANT, slants.at(static_cast<std::size_t>(traits.style)));
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    FcFontSet* sorted = FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result);
    if (sorted == nullptr) {
        return {};
    }
    const OwnedSet owner{sorted, FcFontSetDestroy};
    std::vector<InstalledFace> faces;
    std::ranges::transform(usable(sorted), std::back_inserter(faces), face_of);
    return faces;
}

std::vector<std::string> installed_family_names() {
    std::set<std::string> names;
    for (const FcPattern* pattern : all_usable()) {
        std::ranges::move(strings_of(pattern, FC_FAMILY), std::inserter(names, names.end()));
    }
    return {names.begin(), names.end()};
}

} // namespace curvet::text
