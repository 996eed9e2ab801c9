#include "curvet/formats/svg/text_layout.hpp"

#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/text_path.hpp"
#include "curvet/scene/scene.hpp"

#include <algorithm>
#include <ranges>

namespace curvet::svg {
namespace {

// Text is first set along a line whose x axis points the way that it runs, with y towards its descenders.

/// Glyphs that are moved and turned as one.
struct Cluster {
    std::size_t character = 0;
    std::span<const ShapedGlyph> glyphs{};
    double width = 0;
    double advance = 0; ///< The width and the spacing after it.
    double stretch = 1;
    Vec2 shift{0.0}; ///< Along the line, from the cluster before it. Across the line, from the chunk's start.
};

/// Characters that are shaped and anchored together, because only the first has a position of its own.
struct Chunk {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<ShapedGlyph> glyphs{};
    std::vector<Cluster> clusters{}; ///< From left to right.
    Vec2 shift{0.0};                 ///< Along the line, that of the first character. Across it, that of all.
};

/// Whether a character stays upright in vertical text: the East Asian scripts, their punctuation, and emoji.
bool stands_upright(char32_t code) {
    constexpr auto blocks = std::to_array<std::pair<char32_t, char32_t>>({{0x1100, 0x11FF},
                                                                          {0x2460, 0x24FF},
                                                                          {0x25A0, 0x2767},
                                                                          {0x2E80, 0xA4CF},
                                                                          {0xAC00, 0xD7FF},
                                                                          {0xE000, 0xFAFF},
                                                                          {0xFE00, 0xFE6F},
                                                                          {0xFF01, 0xFF60},
                                                                          {0x1F000, 0x1FAFF},
                                                                          {0x20000, 0x3FFFF}});
    return std::ranges::any_of(blocks, [&](const auto& block) { return code >= block.first && code <= block.second; });
}

/// How far the alphabetic baseline lies below the named one, in ems.
double depth_below(BaselineKind baseline, const FontMetrics& font) {
    switch (baseline) {
    case BaselineKind::top:
        return font.ascent;
    case BaselineKind::hanging:
        return 0.8 * font.ascent;
    case BaselineKind::mathematical:
        return 0.5 * font.ascent;
    case BaselineKind::central:
        return (font.ascent - font.descent) / 2;
    case BaselineKind::middle:
        return font.x_height / 2;
    case BaselineKind::bottom:
        return -font.descent;
    default:
        return 0;
    }
}

class Typesetter {
public:
    Typesetter(const TextContent& content, Vec2 viewport, Fonts& fonts, ShapeReader& shapes)
        : characters_(content.characters()), text_(&content.spans().front()), viewport_(viewport), fonts_(&fonts),
          shapes_(&shapes), line_{vertical() ? glm::dmat2{0, 1, -1, 0} : glm::dmat2{1.0}} {}

    void shape() {
        for (std::size_t i = 0; i < characters_.size(); ++i) {
            const Character& character = characters_[i];
            if (i == 0 || character.x || character.y || character.span->text_path != span_at(i - 1).text_path) {
                chunks_.push_back({.begin = i});
            }
            chunks_.back().end = i + 1;
        }
        for (Chunk& chunk : chunks_) {
            shape(chunk);
            gather_clusters(chunk);
            share_out_shifts(chunk);
        }
    }

    /// Applies textLength.
    void fit(const TextSpan& span) {
        const std::optional<Length> wanted = length_attribute(*span.element, "textLength");
        if (!wanted || wanted->negative()) {
            return;
        }
        const std::vector<Cluster*> clusters = clusters_of(span);
        double length = 0;
        double shifts = 0;
        for (const Cluster* cluster : clusters) {
            length += cluster == clusters.back() ? cluster->width : cluster->advance;
            shifts += cluster == clusters.front() ? 0 : cluster->shift.x;
        }
        const double room = wanted->of(vertical() ? viewport_.y : viewport_.x) - shifts;
        const bool stretches = span.element->value("lengthAdjust") == "spacingAndGlyphs";
        for (Cluster* cluster : clusters) {
            if (stretches && length > 0 && room > 0) {
                cluster->stretch *= room / length;
                cluster->width *= room / length;
                cluster->advance *= room / length;
            } else if (!stretches && cluster != clusters.back()) {
                cluster->advance += (room - length) / static_cast<double>(clusters.size() - 1);
            }
        }
    }

    TextLayout place() && {
        for (const Chunk& chunk : chunks_) {
            place(chunk);
        }
        return std::move(layout_);
    }

private:
    /// What the characters of one span have in common.
    struct Setting {
        TextStyle style;
        FontMetrics metrics;
        double rise = 0; ///< The sum of the baseline shifts.
    };

    [[nodiscard]] bool vertical() const { return text_->style.vertical; }
    [[nodiscard]] const TextSpan& span_at(std::size_t character) const { return *characters_[character].span; }

    [[nodiscard]] bool is_upright(std::size_t character) const {
        return vertical() && span_at(character).style.upright.value_or(stands_upright(characters_[character].code));
    }

    const Setting& setting_of(const TextSpan& span) {
        if (const auto found = settings_.find(&span); found != settings_.end()) {
            return found->second;
        }
        Setting setting{fonts_->style_for(span.style, *span.element, viewport_), {}};
        setting.metrics = fonts_->metrics_of(setting.style, *span.element);
        const BaselineShift& shift = span.style.baseline_shift;
        const double ems = shift.script > 0 ? setting.metrics.superscript_height : setting.metrics.subscript_depth;
        setting.rise = shift.length.of(span.style.font_size) + shift.script * ems * setting.style.size;
        // As in Chrome, a shift on the <text> itself, which Graphviz writes, moves only its own characters.
        if (span.parent != nullptr && span.parent != text_) {
            setting.rise += setting_of(*span.parent).rise;
        }
        return settings_.emplace(&span, std::move(setting)).first->second;
    }

    /// Kerning and ligatures cross from one span to the next unless their fonts differ.
    [[nodiscard]] bool shapes_with_previous(std::size_t i) const {
        const Style& before = span_at(i - 1).style;
        const Style& after = span_at(i).style;
        return is_upright(i - 1) == is_upright(i) &&
               (&before == &after || (static_cast<const FontProperties&>(before) == after && !before.overrides_bidi &&
                                      !after.overrides_bidi));
    }

    void shape(Chunk& chunk) {
        constexpr std::u32string_view overrides = U"\x202D\x202E";
        constexpr char32_t end_of_override = 0x202C;
        std::u32string codes;
        std::vector<std::size_t> sources;
        std::vector<StyledRange> ranges;
        const auto add = [&](char32_t code, std::size_t source) {
            codes.push_back(code);
            sources.push_back(source);
            ++ranges.back().length;
        };
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Style& style = span_at(i).style;
            if (i == chunk.begin || !shapes_with_previous(i)) {
                if (i > chunk.begin && span_at(i - 1).style.overrides_bidi) {
                    add(end_of_override, i - 1);
                }
                ranges.push_back({0, setting_of(span_at(i)).style});
                if (is_upright(i)) {
                    ranges.back().style.features.push_back({"vert"});
                }
                if (style.overrides_bidi) {
                    add(overrides[style.right_to_left ? 1 : 0], i);
                }
            }
            add(characters_[i].code, i);
        }
        const Direction direction = text_->style.right_to_left ? Direction::rtl : Direction::ltr;
        Paragraph paragraph =
            blame(*text_->element, [&] { return shape_paragraph(codes, ranges, fonts_->library(), direction); });
        layout_.missing.merge(paragraph.missing);
        chunk.glyphs = std::move(paragraph.glyphs);
        for (ShapedGlyph& glyph : chunk.glyphs) {
            glyph.cluster = sources[glyph.cluster];
        }
    }

    static void gather_clusters(Chunk& chunk) {
        for (const ShapedGlyph& glyph : chunk.glyphs) {
            if (chunk.clusters.empty() || chunk.clusters.back().character != glyph.cluster) {
                chunk.clusters.push_back({glyph.cluster, {&glyph, 1}});
            }
            Cluster& cluster = chunk.clusters.back();
            cluster.glyphs = {cluster.glyphs.data(), &glyph + 1};
            cluster.advance += glyph.advance;
            cluster.width += glyph.advance - glyph.spacing;
        }
    }

    /// Shifts add up in the order of the text, and that of a character inside a cluster goes to the next cluster.
    void share_out_shifts(Chunk& chunk) const {
        std::vector<Cluster*> starting(chunk.end - chunk.begin);
        for (Cluster& cluster : chunk.clusters) {
            starting[cluster.character - chunk.begin] = &cluster;
        }
        double along = 0;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Vec2 shift = characters_[i].shift * line_.linear;
            (i == chunk.begin ? chunk.shift.x : along) += shift.x;
            chunk.shift.y += shift.y;
            if (Cluster* cluster = starting[i - chunk.begin]) {
                cluster->shift = {std::exchange(along, 0), chunk.shift.y};
            }
        }
    }

    std::vector<Cluster*> clusters_of(const TextSpan& span) {
        std::vector<Cluster*> clusters;
        for (auto chunk = std::ranges::upper_bound(chunks_, span.begin, {}, &Chunk::end);
             chunk != chunks_.end() && chunk->begin < span.end; ++chunk) {
            spend(*span.element, chunk->clusters.size() / 8);
            for (Cluster& cluster : chunk->clusters) {
                if (cluster.character >= span.begin && cluster.character < span.end) {
                    clusters.push_back(&cluster);
                }
            }
        }
        return clusters;
    }

    /// Moves the pen, in the line's coordinates, to where the chunk starts.
    void start(const Chunk& chunk) {
        const Character& first = characters_[chunk.begin];
        const TextSpan* text_path = first.span->text_path;
        if (text_path != (chunk.begin == 0 ? nullptr : span_at(chunk.begin - 1).text_path)) {
            pen_ = text_path != nullptr ? Vec2{0.0} : end_on_path_.value_or(Vec2{0.0}) * line_.linear;
            path_.reset();
            if (text_path != nullptr) {
                path_ = std::make_unique<TextPath>(*text_path->element, text_path->style, viewport_, *shapes_);
            }
        }
        const Vec2 from = line_(pen_);
        const Vec2 to = Vec2{first.x.value_or(from.x), first.y.value_or(from.y)} * line_.linear;
        pen_ = {to.x + chunk.shift.x, path_ ? pen_.y : to.y};
    }

    void place(const Chunk& chunk) {
        start(chunk);
        double length = 0;
        for (const Cluster& cluster : chunk.clusters) {
            length += cluster.shift.x + cluster.advance;
        }
        const bool backwards = text_->style.right_to_left;
        const double anchor = span_at(chunk.begin).style.anchor;
        double along = pen_.x - length * (backwards ? 1 - anchor : anchor);
        for (const Cluster& cluster : chunk.clusters) {
            const bool shifts_after = cluster.glyphs.front().right_to_left;
            along += shifts_after ? 0 : cluster.shift.x;
            const double middle = along + cluster.width / 2;
            if (const std::optional<Affine> line = path_ ? path_->bend_at(middle) : line_) {
                add(cluster, *line * Affine::translate({along, pen_.y + cluster.shift.y}));
                end_on_path_ = path_ ? (*line)(Vec2{along + cluster.advance, 0}) : end_on_path_;
            }
            along += cluster.advance + (shifts_after ? cluster.shift.x : 0);
        }
        pen_ += Vec2{backwards ? -length : length, chunk.shift.y};
    }

    /// `origin` leads from the start of the cluster on the line into user space.
    void add(const Cluster& cluster, const Affine& origin) {
        const TextSpan& span = span_at(cluster.character);
        const Setting& setting = setting_of(span);
        const double size = setting.style.size;
        if (!(size > 0)) {
            return;
        }
        BaselineKind baseline = span.style.alignment_baseline;
        baseline = baseline == BaselineKind::automatic ? span.style.dominant_baseline : baseline;
        baseline = baseline == BaselineKind::automatic && vertical() ? BaselineKind::central : baseline;
        const Affine frame = origin *
                             Affine::translate({0, depth_below(baseline, setting.metrics) * size - setting.rise}) *
                             Affine::rotate(characters_[cluster.character].angle);
        if (layout_.runs.empty() || layout_.runs.back().span != &span) {
            layout_.runs.push_back({&span});
        }
        const FontMetrics& own = cluster.glyphs.front().font.metrics();
        layout_.box.include(frame(Box2{{0, -own.ascent * size}, {std::max(cluster.width, 0.0), own.descent * size}}));
        Affine pen = frame * Affine::scale({cluster.stretch, 1});
        if (is_upright(cluster.character)) {
            const Vec2 middle{cluster.width / cluster.stretch / 2, -depth_below(BaselineKind::central, own) * size};
            pen = pen * Affine{{0, -1, 1, 0}}.about(middle);
        }
        for (const ShapedGlyph& glyph : cluster.glyphs) {
            const PlacedGlyph placed{glyph.font, glyph.id, pen * glyph.from_ems()};
            blame(*span.element, [&] { check(placed.transform); });
            layout_.runs.back().glyphs.push_back(placed);
            pen = pen * Affine::translate({glyph.advance, 0});
        }
        decorate(cluster, frame, setting);
    }

    void decorate(const Cluster& cluster, const Affine& frame, const Setting& setting) {
        const FontMetrics& font = setting.metrics;
        const std::array<double, decoration_names.size()> depths{
            vertical() ? font.descent : font.underline_depth, -font.ascent,
            vertical() ? -depth_below(BaselineKind::central, font) : -font.strikeout_height};
        GlyphRun& run = layout_.runs.back();
        for (std::size_t kind = 0; kind < depths.size(); ++kind) {
            if (decorator_of(*run.span, static_cast<Decoration>(kind)) == nullptr) {
                continue;
            }
            const Vec2 edges = (depths.at(kind) + Vec2{-0.5, 0.5} * font.underline_thickness) * setting.style.size;
            std::vector corners{frame(Vec2{0, edges.x}), frame(Vec2{cluster.advance, edges.x}),
                                frame(Vec2{cluster.advance, edges.y}), frame(Vec2{0, edges.y})};
            // A line that goes straight on is one rectangle, so that its stroke has no rungs.
            std::vector<Path3>& lines = run.decorations.at(kind);
            const auto corner = [&](std::size_t index) { return Vec2{lines.back().segment(index).points.front()}; };
            const double gap = 1e-9 * setting.style.size;
            if (!lines.empty() && glm::distance(corner(1), corners[0]) <= gap &&
                glm::distance(corner(2), corners[3]) <= gap) {
                corners = {corner(0), corners[1], corners[2], corner(3)};
                lines.pop_back();
            }
            lines.push_back(polyline(corners, true).mapped(to_3d<Vec2>));
        }
    }

    std::span<const Character> characters_;
    const TextSpan* text_;
    Vec2 viewport_;
    Fonts* fonts_;
    ShapeReader* shapes_;
    Affine line_; ///< From a straight line's coordinates into user space.
    std::map<const TextSpan*, Setting> settings_;
    std::vector<Chunk> chunks_;
    Vec2 pen_{0.0};
    std::unique_ptr<TextPath> path_;
    std::optional<Vec2> end_on_path_;
    TextLayout layout_;
};

} // namespace

TextLayout lay_out(const TextContent& content, Vec2 viewport, Fonts& fonts, ShapeReader& shapes) {
    Typesetter typesetter{content, viewport, fonts, shapes};
    typesetter.shape();
    for (const TextSpan& span : content.spans() | std::views::reverse) {
        typesetter.fit(span);
    }
    return std::move(typesetter).place();
}

const TextSpan* decorator_of(const TextSpan& span, Decoration decoration) {
    const auto kind = static_cast<std::size_t>(decoration);
    if (span.style.decorations[kind] || (span.parent == nullptr && span.style.outer_decorations[kind])) {
        return &span;
    }
    return span.style.outer_decorations[kind] ? decorator_of(*span.parent, decoration) : nullptr;
}

} // namespace curvet::svg
