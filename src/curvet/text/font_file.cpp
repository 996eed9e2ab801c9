#include "curvet/text/font_file.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <ft2build.h>

#include <algorithm>

#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_PARAMETER_TAGS_H
#include FT_TRUETYPE_TABLES_H

namespace curvet::text {
namespace {

constexpr double fixed_one = 65536;
/// Outlines are loaded at one pixel to the font unit, in which FreeType keeps 64ths. Unscaled, it would round the
/// points of a variable font to whole units.
constexpr int steps_per_unit = 64;

/// Gathers what FT_Outline_Decompose reports.
struct Tracer {
    double steps_per_em;
    bool reversed;
    Glyph glyph{};
    std::vector<Vec3> points{};

    [[nodiscard]] Vec3 at(const FT_Vector* point) const {
        return Vec3{static_cast<double>(point->x), static_cast<double>(-point->y), 0} / steps_per_em;
    }

    void close() {
        if (points.size() > 1) {
            if (reversed) {
                std::ranges::reverse(points);
            }
            glyph.bounds.include(bounds(plan(glyph.contours.emplace_back(points, true))));
        }
        points.clear();
    }

    static int move(const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracer*>(user);
        self.close();
        self.points.push_back(self.at(to));
        return 0;
    }

    static int line(const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracer*>(user);
        if (self.at(to) != self.points.back()) {
            append_segment(self.points, Cubic3::line(self.points.back(), self.at(to)));
        }
        return 0;
    }

    static int quadratic(const FT_Vector* control, const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracer*>(user);
        self.glyph.quadratic = true;
        append_segment(self.points, Cubic3::quadratic(self.points.back(), self.at(control), self.at(to)));
        return 0;
    }

    static int cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracer*>(user);
        self.points.insert(self.points.end(), {self.at(first), self.at(second), self.at(to)});
        return 0;
    }
};

Image from_premultiplied_bgra(const FT_Bitmap& bitmap) {
    Image image{{bitmap.width, bitmap.rows}};
    for (int y = 0; y < image.size().y; ++y) {
        const unsigned char* pixel = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < image.size().x; ++x, pixel += 4) {
            image.at(x, y) = unpremultiplied({pixel[2], pixel[1], pixel[0], pixel[3]});
        }
    }
    return image;
}

/// FreeType accepts this one table in part.
bool lacks_advances(FT_Face face) {
    const auto* header = static_cast<const TT_HoriHeader*>(FT_Get_Sfnt_Table(face, FT_SFNT_HHEA));
    FT_ULong length = 0;
    FT_Load_Sfnt_Table(face, FT_MAKE_TAG('h', 'm', 't', 'x'), 0, nullptr, &length);
    return header != nullptr && length < 4UL * header->number_Of_HMetrics;
}

} // namespace

std::string tag_name(std::uint32_t tag) {
    return {static_cast<char>(tag >> 24U), static_cast<char>(tag >> 16U), static_cast<char>(tag >> 8U),
            static_cast<char>(tag)};
}

FontFile::FontFile(FontSource source, std::span<const Variation> variations) : source_(std::move(source)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc();
    }
    library_.reset(library, FT_Done_FreeType);
    outlines_ = open(true);
    if (!FT_IS_SFNT(outlines_)) {
        fail("this kind of font is not supported; curvet reads TTF, OTF, TTC, WOFF and WOFF2");
    }
    if (lacks_advances(outlines_)) {
        fail("the font is damaged: its table of advances is cut short");
    }
    set_axes(variations);
    if (has_table(FT_MAKE_TAG('C', 'B', 'D', 'T')) || has_table(FT_MAKE_TAG('s', 'b', 'i', 'x'))) {
        open_bitmaps();
    }
    if (FT_IS_SCALABLE(outlines_)
            ? FT_Set_Char_Size(outlines_, 0, FT_F26Dot6{outlines_->units_per_EM} * steps_per_unit, 0, 0) != 0
            : bitmaps_ == nullptr) {
        fail("the font has no outlines, or is damaged");
    }
}

void FontFile::fail(std::string_view problem) const { throw InputError(fmt::format("{}: {}", source_.name, problem)); }

FT_Face FontFile::open(bool for_outlines) {
    FT_Open_Args arguments{};
    if (source_.bytes) {
        arguments.flags = FT_OPEN_MEMORY;
        arguments.memory_base = reinterpret_cast<const FT_Byte*>(source_.bytes->data());
        arguments.memory_size = std::ssize(*source_.bytes);
    } else {
        arguments.flags = FT_OPEN_PATHNAME;
        arguments.pathname = source_.name.data();
    }
    // FreeType hides the outlines of a font that has Apple's bitmaps.
    FT_Parameter no_bitmaps{FT_PARAM_TAG_IGNORE_SBIX, nullptr};
    arguments.flags |= FT_OPEN_PARAMS;
    arguments.num_params = for_outlines ? 1 : 0;
    arguments.params = &no_bitmaps;

    FT_Face face = nullptr;
    const FT_Error error = FT_Open_Face(library_.get(), &arguments, std::max(source_.index, 0), &face);
    if (error == 0 && source_.index >= 0) {
        return face;
    }
    if (error == FT_Err_Cannot_Open_Resource) {
        fail("cannot open the font file");
    }
    if (source_.index != 0 && FT_Open_Face(library_.get(), &arguments, 0, &face) == 0) {
        fail(fmt::format("there is no face {}; the last is {}", source_.index, face->num_faces - 1));
    }
    fail("this is not a font, or it is damaged; curvet reads TTF, OTF, TTC, WOFF and WOFF2");
}

void FontFile::set_axes(std::span<const Variation> variations) {
    FT_MM_Var* description = nullptr;
    if (FT_Get_MM_Var(outlines_, &description) != 0) {
        return;
    }
    const std::shared_ptr<FT_MM_Var> owner{description, [&](FT_MM_Var* done) { FT_Done_MM_Var(library_.get(), done); }};
    std::vector<FT_Fixed> place(description->num_axis);
    FT_Get_Var_Design_Coordinates(outlines_, description->num_axis, place.data());
    for (std::size_t i = 0; i < place.size(); ++i) {
        const FT_Var_Axis& given = description->axis[i];
        Axis axis{tag_name(static_cast<std::uint32_t>(given.tag)), static_cast<double>(given.minimum) / fixed_one,
                  static_cast<double>(given.maximum) / fixed_one, static_cast<double>(place[i]) / fixed_one};
        axis.value = variations.empty() ? axis.value : variations[i].value;
        place[i] = std::lround(axis.value * fixed_one);
        axes_.push_back(axis);
    }
    if (FT_Set_Var_Design_Coordinates(outlines_, description->num_axis, place.data()) != 0) {
        fail("the font's variations are damaged");
    }
}

void FontFile::open_bitmaps() {
    bitmaps_ = open(false);
    const std::span sizes{bitmaps_->available_sizes, static_cast<std::size_t>(bitmaps_->num_fixed_sizes)};
    const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
    if (FT_Select_Size(bitmaps_, static_cast<int>(largest - sizes.begin())) != 0 ||
        bitmaps_->size->metrics.y_ppem == 0) {
        fail("the font's bitmaps are damaged");
    }
}

bool FontFile::has_table(std::uint32_t tag) const {
    FT_ULong found = 0;
    FT_ULong length = 0;
    for (FT_UInt i = 0; FT_Sfnt_Table_Info(outlines_, i, &found, &length) == 0; ++i) {
        if (found == tag) {
            return true;
        }
    }
    return false;
}

Glyph FontFile::outline(std::uint32_t id) {
    if (!FT_IS_SCALABLE(outlines_)) {
        return {};
    }
    static constexpr FT_Outline_Funcs steps{Tracer::move, Tracer::line, Tracer::quadratic, Tracer::cubic, 0, 0};
    const FT_Error error = FT_Load_Glyph(outlines_, id, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    FT_Outline* outline = &outlines_->glyph->outline;
    Tracer tracer{static_cast<double>(outlines_->units_per_EM * steps_per_unit),
                  error == 0 && FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_POSTSCRIPT};
    if (error != 0 || FT_Outline_Decompose(outline, &steps, &tracer) != 0) {
        fail(fmt::format("the font is damaged: glyph {} cannot be read", id));
    }
    tracer.close();
    return std::move(tracer.glyph);
}

std::optional<GlyphLayer> FontFile::bitmap(std::uint32_t id) {
    if (bitmaps_ == nullptr) {
        return {};
    }
    const FT_Error error = FT_Load_Glyph(bitmaps_, id, FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY);
    if (error != 0 && error != FT_Err_Invalid_Argument && error != FT_Err_Missing_Bitmap) {
        fail(fmt::format("the font is damaged: the bitmap of glyph {} cannot be read", id));
    }
    const FT_GlyphSlotRec& slot = *bitmaps_->glyph;
    if (error != 0 || slot.bitmap.pixel_mode != FT_PIXEL_MODE_BGRA || slot.bitmap.width == 0 || slot.bitmap.rows == 0) {
        return {};
    }
    const Shared<Image> image = share(from_premultiplied_bgra(slot.bitmap));
    const Affine to_ems =
        Affine::scale(1.0 / bitmaps_->size->metrics.y_ppem) * Affine::translate({slot.bitmap_left, -slot.bitmap_top});
    const Path2 frame = rectangle({Vec2{0.0}, Vec2{image->size()}}).mapped(to_ems);
    return GlyphLayer{{frame.mapped(to_3d<Vec2>)}, Fill{.paint = share(Paint{Bitmap{image}, to_ems})}};
}

} // namespace curvet::text
