#include <curvet/formats/png.hpp>
#include <curvet/gpu/renderer.hpp>
#include <curvet/text/layout.hpp>

int main() {
    curvet::FontLibrary fonts;
    const curvet::TextOptions options{.style = {.font = {.families = {"serif"}}, .size = 64}, .position = {20, 70}};
    const curvet::TextBlock block = curvet::layout_text("Hello", options, fonts);

    curvet::Scene scene{.size = {220, 100}, .background = curvet::black};
    curvet::append(scene, curvet::draw_glyphs(block.glyphs, curvet::filled_text({.color = curvet::white})));
    curvet::write_png("hello.png", curvet::Renderer{}.render(scene));
}
