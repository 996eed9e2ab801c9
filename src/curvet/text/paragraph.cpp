#include "curvet/text/paragraph.hpp"

#include "curvet/scene/errors.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace curvet {
namespace {

/// Characters with one style, script and level.
struct Item {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t range = 0;
    std::uint32_t script = 0;
    signed char level = 0;
};

std::vector<Item> itemise(std::u32string_view characters, std::span<const StyledRange> ranges,
                          std::span<const signed char> levels) {
    const std::vector<std::uint32_t> scripts = text::scripts_of(characters);
    std::vector<Item> items;
    std::size_t i = 0;
    for (std::size_t range = 0; range < ranges.size(); ++range) {
        for (const std::size_t first = i; i < first + ranges[range].length; ++i) {
            if (i == first || scripts[i] != scripts[i - 1] || levels[i] != levels[i - 1]) {
                items.push_back({i, i, range, scripts[i], levels[i]});
            }
            ++items.back().end;
        }
    }
    return items;
}

/// Rule L2 of the bidirectional algorithm: from the highest level down, reverse each stretch at or above it.
void order_visually(std::vector<Item>& items) {
    for (auto level = items.empty() ? 0 : +std::ranges::max(items, {}, &Item::level).level; level > 0; --level) {
        const auto is_inside = [&](const Item& item) { return item.level >= level; };
        for (auto next = items.begin(); next != items.end();) {
            const auto first = std::find_if(next, items.end(), is_inside);
            next = std::find_if_not(first, items.end(), is_inside);
            std::reverse(first, next);
        }
    }
}

struct Cluster {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_missing = false;
};

/// In the order of the text, and covering the whole run.
std::vector<Cluster> clusters_of(std::vector<RunGlyph> glyphs, const TextRun& run) {
    std::ranges::sort(glyphs, {}, &RunGlyph::cluster);
    std::vector<Cluster> clusters{{run.begin, run.end}};
    for (const RunGlyph& glyph : glyphs) {
        if (glyph.cluster != clusters.back().begin) {
            clusters.back().end = glyph.cluster;
            clusters.push_back({glyph.cluster, run.end});
        }
        clusters.back().is_missing |= glyph.id == 0;
    }
    return clusters;
}

class Shaper {
public:
    Shaper(std::u32string_view characters, FontLibrary& fonts) : characters_(characters), fonts_(&fonts) {}

    void add(const Item& item, const TextStyle& style) {
        const bool is_spaced = style.letter_spacing != 0 && !text::is_joined(item.script);
        std::vector<Feature> features = style.features;
        if (is_spaced) {
            features.insert(features.begin(), {{"liga", 0}, {"clig", 0}});
        }
        TextRun run{characters_, item.begin, item.end, item.level % 2 == 1, item.script, style.language, features};
        const Font primary = fonts_->primary(style.font);
        const std::vector<RunGlyph> first_try = primary.shape(run);
        std::vector<Piece> pieces = split_by_font(clusters_of(first_try, run), primary, item, style);
        if (run.right_to_left) {
            std::ranges::reverse(pieces);
        }
        for (const Piece& piece : pieces) {
            run.begin = piece.begin;
            run.end = piece.end;
            const std::vector<RunGlyph> glyphs =
                pieces.size() == 1 && piece.font == primary ? first_try : piece.font.shape(run);
            note_missing(clusters_of(glyphs, run), piece.font);
            for (std::size_t i = 0; i < glyphs.size(); ++i) {
                const RunGlyph& glyph = glyphs[i];
                paragraph.glyphs.push_back({piece.font, glyph.id, style.size, glyph.cluster, item.range,
                                            run.right_to_left, glyph.advance * style.size, glyph.offset * style.size});
                if (i + 1 == glyphs.size() || glyphs[i + 1].cluster != glyph.cluster) {
                    const char32_t character = characters_[glyph.cluster];
                    const bool is_space = character == U' ' || character == U'\u00A0';
                    last_spacing = is_spaced || is_space ? style.letter_spacing : 0;
                    paragraph.glyphs.back().spacing = last_spacing + (is_space ? style.word_spacing : 0);
                    paragraph.glyphs.back().advance += paragraph.glyphs.back().spacing;
                }
            }
        }
    }

    Paragraph paragraph;
    double last_spacing = 0;

private:
    struct Piece {
        std::size_t begin;
        std::size_t end;
        Font font;
    };

    [[nodiscard]] std::u32string_view text_of(const Cluster& cluster) const {
        return characters_.substr(cluster.begin, cluster.end - cluster.begin);
    }

    std::vector<Piece> split_by_font(const std::vector<Cluster>& clusters, const Font& primary, const Item& item,
                                     const TextStyle& style) {
        std::vector<Piece> pieces;
        for (const Cluster& cluster : clusters) {
            const std::u32string_view wanted = text_of(cluster);
            Font font = primary;
            if (cluster.is_missing || text::is_emoji(wanted)) {
                const auto [entry, is_new] = fallbacks_.try_emplace({item.range, wanted}, primary);
                if (is_new) {
                    entry->second = fonts_->fallback(style.font, wanted, style.language).value_or(primary);
                }
                font = entry->second;
            }
            if (pieces.empty() || pieces.back().font != font) {
                pieces.push_back({cluster.begin, cluster.end, font});
            }
            pieces.back().end = cluster.end;
        }
        return pieces;
    }

    void note_missing(const std::vector<Cluster>& clusters, const Font& font) {
        for (const Cluster& cluster : clusters) {
            if (!cluster.is_missing) {
                continue;
            }
            const auto is_lacking = [&](char32_t each) { return !font.has(each) && !text::is_invisible(each); };
            const std::u32string_view wanted = text_of(cluster);
            std::ranges::copy_if(wanted, std::inserter(paragraph.missing, paragraph.missing.end()), is_lacking);
            if (std::ranges::none_of(wanted, is_lacking)) {
                paragraph.missing.insert(wanted.front());
            }
        }
    }

    std::u32string_view characters_;
    FontLibrary* fonts_;
    std::map<std::pair<std::size_t, std::u32string_view>, Font> fallbacks_;
};

} // namespace

double Paragraph::advance() const {
    return std::accumulate(glyphs.begin(), glyphs.end(), 0.0,
                           [](double sum, const ShapedGlyph& glyph) { return sum + glyph.advance; });
}

Paragraph shape_paragraph(std::u32string_view characters, std::span<const StyledRange> ranges, FontLibrary& fonts,
                          Direction direction) {
    if (std::accumulate(ranges.begin(), ranges.end(), std::size_t{0}, [](std::size_t sum, const StyledRange& range) {
            return sum + range.length;
        }) != characters.size()) {
        throw InputError("the styled ranges of a paragraph must add up to its text");
    }
    const text::Embedding embedding = text::embedding_of(characters, direction);
    std::vector<Item> items = itemise(characters, ranges, embedding.levels);
    order_visually(items);
    Shaper shaper{characters, fonts};
    for (const Item& item : items) {
        shaper.add(item, ranges[item.range].style);
    }
    if (!shaper.paragraph.glyphs.empty()) {
        shaper.paragraph.glyphs.back().advance -= shaper.last_spacing;
        shaper.paragraph.glyphs.back().spacing -= shaper.last_spacing;
    }
    shaper.paragraph.right_to_left = embedding.right_to_left;
    return std::move(shaper.paragraph);
}

} // namespace curvet
