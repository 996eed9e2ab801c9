#pragma once

#include "curvet/text/font.hpp"

#include <array>
#include <optional>

namespace curvet {

enum class FontStyle : std::uint8_t { normal, italic, oblique };
inline constexpr std::array<std::string_view, 3> font_style_names{"normal", "italic", "oblique"};

/// As in CSS. The nearest face of a family is taken, and a variable font's axes follow. None is made up by slanting
/// or thickening another.
struct FontTraits {
    std::optional<double> weight{}; ///< 400 is regular and 700 is bold.
    FontStyle style = FontStyle::normal;
    std::optional<double> stretch{}; ///< Per cent of the normal width.

    auto operator<=>(const FontTraits&) const = default;
};

/// The fonts to try for each character: `font`, then `families` in order, then all that are installed.
struct FontChoice {
    std::optional<Font> font{};
    /// Names in any letter case, or serif, sans-serif, monospace and the like. Unknown ones are passed over.
    std::vector<std::string> families{};
    FontTraits traits{};
    std::vector<Variation> variations{}; ///< They override the traits.
};

/// Finds fonts and keeps them open, so that all text that uses one library shares its glyphs. Fontconfig starts only
/// when an installed font is first needed. Use it on one thread at a time.
class FontLibrary {
public:
    FontLibrary();
    FontLibrary(FontLibrary&& other) noexcept;
    FontLibrary& operator=(FontLibrary&& other) noexcept;
    ~FontLibrary();

    /// Makes a font a member of a family, as CSS's @font-face does. That hides an installed family of the same name.
    void add(std::string_view family, const Font& font, const FontTraits& traits = {});

    /// As Font::open, but once for each face.
    [[nodiscard]] Font open(const std::filesystem::path& file, int index = 0);

    /// Nothing, unless the family is added, installed, generic, or one for which Fontconfig has an equivalent.
    [[nodiscard]] std::optional<Font> find(std::string_view family, const FontTraits& traits = {});

    /// The first font of the choice that exists, or else sans-serif. Throws InputError if none is installed.
    [[nodiscard]] Font primary(const FontChoice& choice);

    /// The first font of the choice that can draw the whole cluster or, failing that, its first character. A colour
    /// font is preferred for emoji.
    [[nodiscard]] std::optional<Font> fallback(const FontChoice& choice, std::u32string_view cluster,
                                               std::string_view language = {});

    /// The names of the installed families, sorted.
    [[nodiscard]] static std::vector<std::string> families();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace curvet
