#pragma once

#include "curvet/text/font_library.hpp"

#include <functional>

namespace curvet::text {

struct Range {
    double min = 0;
    double max = 0;
};

/// The traits that a face can take.
struct FaceTraits {
    Range weight{400, 400};
    Range stretch{100, 100};
    FontStyle style = FontStyle::normal;
};

/// An OpenType face that Fontconfig knows.
struct InstalledFace {
    std::string file;
    int index = 0;
    FaceTraits traits{};
    bool color = false;
    std::function<bool(char32_t)> has{};
};

/// Without letter case and spaces, as Fontconfig compares names.
[[nodiscard]] std::string family_key(std::string_view family);

/// Whether it is one of CSS's names for a kind of font, such as serif.
[[nodiscard]] bool is_generic(std::string_view family);

/// The faces of the family or else, by Fontconfig's rules, of the one that a generic name or an alias stands for.
[[nodiscard]] std::vector<InstalledFace> installed_family(std::string_view family);

/// Every face, starting with those that Fontconfig thinks the most alike.
[[nodiscard]] std::vector<InstalledFace> installed_by_likeness(std::span<const std::string> families,
                                                               const FontTraits& traits, std::string_view language);

[[nodiscard]] std::vector<std::string> installed_family_names();

} // namespace curvet::text
