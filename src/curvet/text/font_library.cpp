#include "curvet/text/font_library.hpp"

#include "curvet/scene/errors.hpp"
#include "curvet/text/installed_fonts.hpp"
#include "curvet/text/unicode.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace curvet {
namespace {

using text::FaceTraits;
using text::InstalledFace;
using text::Range;

/// Orders what a face offers: first by whether it lies on the preferred side of what is wanted, then by distance.
std::pair<bool, double> distance(Range offered, double wanted, bool prefer_less) {
    const double step = std::fmin(std::fmax(wanted, offered.min), offered.max) - wanted;
    return {prefer_less ? step > 0 : step < 0, std::abs(step)};
}

/// CSS's order among the faces of a family: by stretch, then style, then weight.
auto mismatch(const FaceTraits& face, const FontTraits& wanted) {
    const double stretch = wanted.stretch.value_or(100);
    const double weight = wanted.weight.value_or(400);
    const bool is_slanted = face.style != FontStyle::normal;
    const bool wants_slant = wanted.style != FontStyle::normal;
    // From 400, weights up to 500 come before lighter ones.
    const bool is_medium = weight >= 400 && face.weight.max >= weight && face.weight.min <= 500;
    return std::tuple{distance(face.stretch, stretch, stretch <= 100),
                      is_slanted != wants_slant,
                      face.style != wanted.style,
                      !is_medium && weight >= 400 && weight <= 500,
                      distance(face.weight, weight, weight <= 500),
                      face.weight.min == face.weight.max};
}

/// The font with its axes set to the traits that are given.
Font with_traits(const Font& font, const FontTraits& traits) {
    constexpr double oblique_angle = -14;
    std::vector<Variation> variations;
    if (traits.weight) {
        variations.push_back({"wght", *traits.weight});
    }
    if (traits.stretch) {
        variations.push_back({"wdth", *traits.stretch});
    }
    if (traits.style != FontStyle::normal) {
        const auto has = [&](std::string_view tag) { return std::ranges::count(font.axes(), tag, &Axis::tag) > 0; };
        const bool italic = traits.style == FontStyle::italic ? has("ital") : !has("slnt");
        variations.push_back(italic ? Variation{"ital", 1} : Variation{"slnt", oblique_angle});
    }
    return font.varied(variations);
}

/// For a member of a family, whose own default may be any weight.
FontTraits in_full(const FontTraits& traits) {
    return {traits.weight.value_or(400), traits.style, traits.stretch.value_or(100)};
}

bool draws(const Font& font, std::u32string_view cluster) {
    const std::vector<RunGlyph> glyphs = font.shape({.paragraph = cluster, .end = cluster.size()});
    return std::ranges::count(glyphs, 0U, &RunGlyph::id) == 0;
}

} // namespace

struct FontLibrary::State {
    struct Added {
        Font font;
        FaceTraits traits;
    };

    std::map<std::string, std::vector<Added>> added;
    std::map<std::pair<std::string, int>, Font> files;
    std::map<std::pair<std::string, FontTraits>, std::optional<Font>> found;
    std::map<std::tuple<std::vector<std::string>, FontTraits, std::string>, std::vector<InstalledFace>> rankings;

    Font open(const std::string& file, int index) {
        const auto known = files.find({file, index});
        return known != files.end() ? known->second
                                    : files.emplace(std::pair{file, index}, Font::open(file, index)).first->second;
    }

    std::optional<Font> best_face(std::string_view family, const FontTraits& traits) {
        const auto by_traits = [&](const auto& face) { return mismatch(face.traits, traits); };
        if (const auto own = added.find(text::family_key(family)); own != added.end()) {
            return std::ranges::min(own->second, {}, by_traits).font;
        }
        std::vector<InstalledFace> faces = text::installed_family(family);
        if (faces.empty() && text::is_generic(family)) {
            faces = text::installed_by_likeness({}, traits, {});
        }
        if (faces.empty()) {
            return {};
        }
        const InstalledFace& best = *std::ranges::min_element(faces, {}, by_traits);
        return open(best.file, best.index);
    }

    std::optional<Font> installed_for(const FontChoice& choice, std::u32string_view cluster, std::string_view language,
                                      bool in_color) {
        const auto [entry, is_new] = rankings.try_emplace({choice.families, choice.traits, std::string{language}});
        if (is_new) {
            entry->second = text::installed_by_likeness(choice.families, choice.traits, language);
        }
        for (const InstalledFace& face : entry->second) {
            const auto is_there = [&](char32_t character) {
                return face.has(character) || text::is_invisible(character);
            };
            if ((in_color && !face.color) || !std::ranges::all_of(cluster, is_there)) {
                continue;
            }
            try {
                const Font font = with_traits(open(face.file, face.index), in_full(choice.traits));
                if (draws(font, cluster)) {
                    return font.varied(choice.variations);
                }
            } catch (const InputError&) {
                continue; // Nobody asked for this font, and the next may do.
            }
        }
        return {};
    }
};

FontLibrary::FontLibrary() : state_(std::make_unique<State>()) {}
FontLibrary::FontLibrary(FontLibrary&& other) noexcept = default;
FontLibrary& FontLibrary::operator=(FontLibrary&& other) noexcept = default;
FontLibrary::~FontLibrary() = default;

void FontLibrary::add(std::string_view family, const Font& font, const FontTraits& traits) {
    const double weight = traits.weight.value_or(400);
    const double stretch = traits.stretch.value_or(100);
    std::vector<State::Added>& faces = state_->added[text::family_key(family)];
    if (std::ranges::count(faces, font, &State::Added::font) == 0) {
        faces.push_back({font, {{weight, weight}, {stretch, stretch}, traits.style}});
        state_->found.clear();
    }
}

Font FontLibrary::open(const std::filesystem::path& file, int index) { return state_->open(file.string(), index); }

std::optional<Font> FontLibrary::find(std::string_view family, const FontTraits& traits) {
    const std::pair key{std::string{family}, traits};
    if (const auto known = state_->found.find(key); known != state_->found.end()) {
        return known->second;
    }
    const std::optional<Font> font = state_->best_face(family, traits);
    return state_->found[key] = font ? with_traits(*font, in_full(traits)) : font;
}

Font FontLibrary::primary(const FontChoice& choice) {
    if (choice.font) {
        return with_traits(*choice.font, choice.traits).varied(choice.variations);
    }
    for (const std::string& family : choice.families) {
        if (const std::optional<Font> font = find(family, choice.traits)) {
            return font->varied(choice.variations);
        }
    }
    if (const std::optional<Font> font = find("sans-serif", choice.traits)) {
        return font->varied(choice.variations);
    }
    throw InputError("text needs a font, and none is installed; on Debian, install fonts-dejavu-core");
}

std::optional<Font> FontLibrary::fallback(const FontChoice& choice, std::u32string_view cluster,
                                          std::string_view language) {
    const auto search = [&](std::u32string_view wanted, bool in_color) -> std::optional<Font> {
        // A font that was asked for by name may give its own plain emoji, unless the text asks for colour.
        const bool insists = in_color && wanted.find(U'\uFE0F') != std::u32string_view::npos;
        const auto suits = [&](const Font& font, bool is_named) {
            return (!in_color || font.has_color() || (is_named && !insists)) && draws(font, wanted);
        };
        if (choice.font && suits(primary(choice), true)) {
            return primary(choice);
        }
        for (const std::string& family : choice.families) {
            if (const auto font = find(family, choice.traits); font && suits(*font, !text::is_generic(family))) {
                return font->varied(choice.variations);
            }
        }
        return state_->installed_for(choice, wanted, language, in_color);
    };
    std::optional<Font> font = text::is_emoji(cluster) ? search(cluster, true) : std::nullopt;
    font = font ? font : search(cluster, false);
    return font || cluster.size() == 1 ? font : search(cluster.substr(0, 1), false);
}

std::vector<std::string> FontLibrary::families() { return text::installed_family_names(); }

} // namespace curvet
