#pragma once

#include "curvet/picture/color_scale.hpp"
#include "curvet/text/layout.hpp"

namespace curvet {

/// Lettering, rules and keys over a picture. Its units make them a size that suits the picture's.
class Sheet {
public:
    static constexpr Color ink{0.13F, 0.15F, 0.18F};
    static constexpr double footer = 76; ///< The height of the row of keys along the bottom.

    /// In pixels.
    [[nodiscard]] static double unit_for(Vec2 picture_size);

    /// `to_scene` takes pixels to the scene that the artwork will be part of.
    Sheet(Vec2 picture_size, const Affine& to_scene, FontLibrary& fonts);

    [[nodiscard]] Vec2 size() const { return size_; }

    /// Gives its width.
    double text(std::string_view words, Vec2 baseline, Align align = Align::left, double size = 15, Color color = ink);
    void line(const std::vector<Vec2>& points, Stroke stroke, Color color = ink);
    void fill(const std::vector<Vec2>& corners, Color color);

    // Each of these has its own place, and a pale plate under it.
    void scale_bar(double pixels_per_metre);
    void note(std::string_view words);
    void legend(const ColorScale& scale);
    void key(std::span<const std::pair<std::string, Color>> entries);

    [[nodiscard]] Artwork finish() && { return std::move(art_); }

private:
    /// Puts a plate under all the shapes from this index on.
    void plate(const Box2& box, std::size_t first);

    double unit_;
    Vec2 size_;
    Affine transform_;
    FontLibrary& fonts_;
    Artwork art_;
};

} // namespace curvet
