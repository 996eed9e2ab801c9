#pragma once

#include "curvet/text/font.hpp"

struct FT_FaceRec_;    // NOLINT(bugprone-reserved-identifier, cert-*, readability-identifier-naming): FreeType's.
struct FT_LibraryRec_; // NOLINT(bugprone-reserved-identifier, cert-*, readability-identifier-naming): FreeType's.

namespace curvet::text {

struct FontSource {
    std::string name; ///< The file, unless there are bytes.
    std::shared_ptr<const std::string> bytes{};
    int index = 0; ///< As FreeType and Fontconfig count: the upper half may name an instance of a variable font.
};

/// A face as FreeType reads it, for one thread at a time. Throws InputError.
class FontFile {
public:
    /// `variations` is empty, or has a value in range for each axis in turn.
    FontFile(FontSource source, std::span<const Variation> variations);

    [[nodiscard]] const FontSource& source() const { return source_; }
    [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
    [[nodiscard]] FT_FaceRec_* face() const { return outlines_; }
    [[nodiscard]] bool has_table(std::uint32_t tag) const;

    /// Without colours.
    [[nodiscard]] Glyph outline(std::uint32_t id);
    /// The glyph's picture in the largest size that the font has, if there is one.
    [[nodiscard]] std::optional<GlyphLayer> bitmap(std::uint32_t id);

    [[noreturn]] void fail(std::string_view problem) const;

private:
    [[nodiscard]] FT_FaceRec_* open(bool for_outlines);
    void set_axes(std::span<const Variation> variations);
    void open_bitmaps();

    FontSource source_;
    std::shared_ptr<FT_LibraryRec_> library_; ///< It owns the faces.
    FT_FaceRec_* outlines_ = nullptr;
    FT_FaceRec_* bitmaps_ = nullptr;
    std::vector<Axis> axes_;
};

/// The four letters of an OpenType tag.
[[nodiscard]] std::string tag_name(std::uint32_t tag);

} // namespace curvet::text
