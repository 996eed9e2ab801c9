#include "curvet/scene/scene.hpp"
#include "curvet/text/glyph_shapes.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"

namespace curvet::test {
namespace {

/// Sheets of glyphs in a grid, each at its own fraction of a pixel.
void expect_every_glyph_to_agree(const Font& font, double size) {
    constexpr std::uint32_t side = 32;
    const double cell = 1.5 * size + 0.37;
    Renderer renderer = validated_renderer();
    ASSERT_GT(font.glyph_count(), 2000);
    for (std::uint32_t first = 0; first < font.glyph_count(); first += side * side) {
        std::vector<PlacedGlyph> glyphs;
        for (std::uint32_t i = 0; i < side * side && first + i < font.glyph_count(); ++i) {
            const Vec2 centre = (Vec2{glm::uvec2{i % side, i / side}} + 1.5) * cell;
            const Box2 box = font.glyph(first + i).bounds;
            if (!box.empty()) {
                glyphs.push_back(
                    {font, first + i, Affine::translate(centre - box.centre() * size) * Affine::scale(size)});
            }
        }
        Scene scene{.size = Vec2{std::ceil(cell * (side + 2))}};
        append(scene, draw_glyphs(glyphs));
        EXPECT_TRUE(matches_reference(renderer, scene)) << "from glyph " << first;
    }
}

TEST(GlyphAgreement, HoldsForAllOfDejaVuSans) { expect_every_glyph_to_agree(Font::open(fonts::dejavu), 20); }

TEST(GlyphAgreement, HoldsForAllOfAVariableFont) {
    expect_every_glyph_to_agree(Font::open(fonts::variable).varied(std::array{Variation{"wght", 730}}), 20);
}

} // namespace
} // namespace curvet::test
