#include "curvet/text/font.hpp"

#include "curvet/text/font_file.hpp"
#include "curvet/text/unicode.hpp"

#include <hb-ft.h>
#include <hb-ot.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace curvet {
namespace {

/// HarfBuzz works in integers. These keep the fractional advances of variable fonts.
constexpr unsigned steps_per_unit = 64;
/// HarfBuzz looks no further than this on either side of a run.
constexpr std::size_t context_length = 5;

/// All the items of one of HarfBuzz's lists. `get` takes the first index, the count and the array.
template <class T, class Get> std::vector<T> listed(const Get& get) {
    unsigned count = get(0U, nullptr, nullptr);
    std::vector<T> items(count);
    get(0U, &count, items.data());
    return items;
}

FontMetrics metrics_of(hb_font_t* font, double steps_per_em) {
    const auto metric = [&](hb_ot_metrics_tag_t tag) {
        hb_position_t value = 0;
        hb_ot_metrics_get_position_with_fallback(font, tag, &value);
        return value / steps_per_em;
    };
    return {.ascent = metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER),
            .descent = -metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER),
            .line_gap = metric(HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP),
            .x_height = metric(HB_OT_METRICS_TAG_X_HEIGHT),
            .underline_depth = -metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET),
            .underline_thickness = metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE),
            .strikeout_height = metric(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET),
            .strikeout_thickness = metric(HB_OT_METRICS_TAG_STRIKEOUT_SIZE),
            .subscript_depth = metric(HB_OT_METRICS_TAG_SUBSCRIPT_EM_Y_OFFSET),
            .superscript_height = metric(HB_OT_METRICS_TAG_SUPERSCRIPT_EM_Y_OFFSET)};
}

Color color_of(hb_color_t color) {
    const auto channel = [&](unsigned shift) { return static_cast<float>(color >> shift & 0xFFU) / 255; };
    return {channel(8), channel(16), channel(24), channel(0)};
}

bool has_color_version_1(hb_face_t* face) {
    const std::shared_ptr<hb_blob_t> table{hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R')), hb_blob_destroy};
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(table.get(), &length);
    return length >= 2 && bytes[1] != 0;
}

} // namespace

struct Font::Face {
    Face(text::FontSource source, std::span<const Variation> variations) : file(std::move(source), variations) {
        // Through FreeType, which unpacks WOFF.
        const std::shared_ptr<hb_face_t> face{hb_ft_face_create(file.face(), nullptr), hb_face_destroy};
        hb_face_set_index(face.get(), hb_face_get_index(face.get()) & 0xFFFFU);
        // FreeType passes over the tables that a file has lost, and the text would be wrong without a word.
        for (const hb_tag_t tag :
             listed<hb_tag_t>([&](auto... part) { return hb_face_get_table_tags(face.get(), part...); })) {
            if (!file.has_table(tag)) {
                file.fail("the font is damaged: a table lies beyond the end of the file");
            }
        }
        shaper.reset(hb_font_create(face.get()), hb_font_destroy);
        const auto steps = static_cast<int>(hb_face_get_upem(face.get()) * steps_per_unit);
        hb_font_set_scale(shaper.get(), steps, steps);
        steps_per_em = steps;
        std::vector<float> place;
        std::ranges::transform(file.axes(), std::back_inserter(place),
                               [](const Axis& axis) { return static_cast<float>(axis.value); });
        hb_font_set_var_coords_design(shaper.get(), place.data(), static_cast<unsigned>(place.size()));
        metrics = metrics_of(shaper.get(), steps_per_em);
        for (const hb_color_t color :
             listed<hb_color_t>([&](auto... part) { return hb_ot_color_palette_get_colors(face.get(), 0, part...); })) {
            palette.push_back(color_of(color));
        }
        has_other_colors = has_color_version_1(face.get()) || hb_ot_color_has_svg(face.get()) != 0;
    }

    [[nodiscard]] hb_face_t* tables() const { return hb_font_get_face(shaper.get()); }

    Glyph read(std::uint32_t id) {
        Glyph glyph = file.outline(id);
        for (const hb_ot_color_layer_t& layer : listed<hb_ot_color_layer_t>(
                 [&](auto... part) { return hb_ot_color_glyph_get_layers(tables(), id, part...); })) {
            glyph.layers.push_back({file.outline(layer.glyph).contours});
            if (layer.color_index < palette.size()) {
                glyph.layers.back().fill = Fill{palette[layer.color_index]};
            }
        }
        if (std::optional<GlyphLayer> picture = file.bitmap(id)) {
            glyph.layers = {*picture};
        }
        return glyph;
    }

    text::FontFile file;
    std::shared_ptr<hb_font_t> shaper;
    double steps_per_em = 1;
    FontMetrics metrics;
    std::vector<Color> palette;
    bool has_other_colors = false; ///< In a form that is not drawn.

    std::mutex mutex; ///< For the file and the caches.
    std::map<std::uint32_t, Glyph> glyphs;
    std::map<std::vector<Variation>, Font> instances;
};

Font Font::open(const std::filesystem::path& file, int index) {
    return Font{std::make_shared<Face>(text::FontSource{file.string(), nullptr, index}, std::span<const Variation>{})};
}

Font Font::from_bytes(std::string bytes, std::string name, int index) {
    const text::FontSource source{std::move(name), std::make_shared<const std::string>(std::move(bytes)), index};
    return Font{std::make_shared<Face>(source, std::span<const Variation>{})};
}

Font Font::varied(std::span<const Variation> variations) const {
    std::vector<Variation> place;
    bool moves = false;
    for (const Axis& axis : axes()) {
        double wanted = axis.value;
        for (const Variation& variation : variations) {
            wanted = variation.tag == axis.tag ? variation.value : wanted;
        }
        place.push_back({axis.tag, std::fmin(std::fmax(wanted, axis.min), axis.max)});
        moves = moves || place.back().value != axis.value;
    }
    if (!moves) {
        return *this;
    }
    const std::scoped_lock lock{face_->mutex};
    auto found = face_->instances.find(place);
    if (found == face_->instances.end()) {
        found = face_->instances.emplace(place, Font{std::make_shared<Face>(face_->file.source(), place)}).first;
    }
    return found->second;
}

const std::string& Font::name() const { return face_->file.source().name; }
const FontMetrics& Font::metrics() const { return face_->metrics; }
const std::vector<Axis>& Font::axes() const { return face_->file.axes(); }
std::uint32_t Font::glyph_count() const { return hb_face_get_glyph_count(face_->tables()); }

bool Font::has(char32_t character) const {
    hb_codepoint_t id = 0;
    return hb_font_get_nominal_glyph(face_->shaper.get(), character, &id) != 0;
}

bool Font::has_color() const {
    return hb_ot_color_has_layers(face_->tables()) != 0 || hb_ot_color_has_png(face_->tables()) != 0;
}

const Glyph& Font::glyph(std::uint32_t id) const {
    const std::scoped_lock lock{face_->mutex};
    const auto found = face_->glyphs.find(id);
    return found != face_->glyphs.end() ? found->second : face_->glyphs.emplace(id, face_->read(id)).first->second;
}

std::vector<RunGlyph> Font::shape(const TextRun& run) const {
    const std::size_t first = run.begin - std::min(run.begin, context_length);
    const std::u32string_view near = run.paragraph.substr(first, run.end - first + context_length);
    const std::vector<hb_codepoint_t> characters(near.begin(), near.end());
    const std::shared_ptr<hb_buffer_t> owner{hb_buffer_create(), hb_buffer_destroy};
    hb_buffer_t* buffer = owner.get();
    hb_buffer_add_codepoints(buffer, characters.data(), static_cast<int>(characters.size()),
                             static_cast<unsigned>(run.begin - first), static_cast<int>(run.end - run.begin));
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(run.script));
    // Left unset, the language would come from the locale.
    const std::string_view language = run.language.empty() ? "und" : run.language;
    hb_buffer_set_language(buffer, hb_language_from_string(language.data(), static_cast<int>(language.size())));
    hb_buffer_guess_segment_properties(buffer);
    std::vector<hb_feature_t> features;
    for (const Feature& feature : run.features) {
        features.push_back({hb_tag_from_string(feature.tag.c_str(), -1), feature.value, 0, ~0U});
    }
    hb_shape(face_->shaper.get(), buffer, features.data(), static_cast<unsigned>(features.size()));

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    std::vector<RunGlyph> shaped;
    for (unsigned i = 0; i < count; ++i) {
        RunGlyph& next = shaped.emplace_back(
            RunGlyph{infos[i].codepoint, first + infos[i].cluster, positions[i].x_advance / face_->steps_per_em,
                     Vec2{positions[i].x_offset, -positions[i].y_offset} / face_->steps_per_em});
        if (face_->has_other_colors && next.advance > 0 && !text::is_blank(run.paragraph[next.cluster]) &&
            glyph(next.id).contours.empty() && glyph(next.id).layers.empty()) {
            next.id = 0;
        }
    }
    return shaped;
}

} // namespace curvet
