#include "scenes.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "curvet/text/font_library.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace curvet::bench {
namespace {

class Generator {
public:
    explicit Generator(std::uint32_t seed) : engine_(seed) {}

    Path2 cubic_in_box(double side) {
        const Vec2 corner = point() * (canvas - side);
        return Path2{
            {corner + point() * side, corner + point() * side, corner + point() * side, corner + point() * side}};
    }

    /// A walk that turns back at the border, so that all of it is drawn.
    Path2 spline() {
        std::vector<Vec2> points{point() * canvas};
        Vec2 step = Affine::rotate(unit() * 2 * std::numbers::pi)(Vec2{15, 0});
        while (points.size() <= 100) {
            const Vec2 here = points.back();
            const bool near_border = glm::any(glm::greaterThan(glm::abs(here - canvas / 2.0), canvas / 2.0 - 30.0));
            const double turn =
                near_border ? glm::clamp(signed_angle(step, canvas / 2.0 - here), -0.8, 0.8) : 1.6 * unit() - 0.8;
            step = Affine::rotate(turn)(step);
            points.push_back(here + step);
        }
        return catmull_rom(points);
    }

    Color color(float opacity) {
        const auto channel = [&] { return static_cast<float>(engine_() % 256) / 255; };
        return {channel(), channel(), channel(), opacity};
    }

    /// Two to nine letters, the common ones more often, and a space.
    std::u32string word() {
        constexpr std::u32string_view letters =
            U"TheQuickbrownfoxjumpsoverthelazydogandthenrestsinitsdenasseasonspassintorain";
        std::u32string text(2 + engine_() % 8, U' ');
        std::ranges::generate(text, [&] { return letters[engine_() % letters.size()]; });
        return text + U' ';
    }

private:
    double unit() { return static_cast<double>(engine_()) / 0x1p32; }

    Vec2 point() {
        const double x = unit();
        return {x, unit()};
    }

    std::mt19937 engine_;
};

/// Lines of words, which start again at the top if the page fills up. No two glyphs share a path.
void add_page(Scene& scene, Generator& generate, std::size_t count) {
    constexpr double em = 14;
    constexpr Vec2 home{20, 36};
    const std::optional<Font> font = FontLibrary{}.find("DejaVu Sans");
    if (!font) {
        throw InputError("the page scene needs the font DejaVu Sans");
    }
    Vec2 pen = home;
    while (scene.shapes.size() < count) {
        const std::u32string word = generate.word();
        for (const RunGlyph& glyph : font->shape({word, 0, word.size()})) {
            Shape shape{.stroke = {.width = 0.0}, .fill = Fill{.color = generate.color(1)}};
            for (const Path3& contour : font->glyph(glyph.id).contours) {
                shape.subpaths.push_back(contour.mapped([&](Vec3 point) { return Vec3{pen, 0} + point * em; }));
            }
            if (!shape.subpaths.empty() && scene.shapes.size() < count) {
                scene.shapes.push_back(std::move(shape));
            }
            pen.x += glyph.advance * em;
        }
        if (pen.x > canvas.x - 120) {
            pen = {home.x, pen.y < canvas.y - 50 ? pen.y + 1.4 * em : home.y};
        }
    }
}

} // namespace

Scene make_scene(std::string_view name, std::uint32_t seed, double share) {
    Generator generate{seed};
    Scene scene{.size = canvas, .background = white};
    const auto add = [&](int count, const auto& make_path, const Stroke& stroke, float opacity) {
        for (long i = 0; i < std::lround(count * share); ++i) {
            const Path2 path = make_path();
            scene.stroke(path, stroke, generate.color(opacity));
        }
    };
    if (name == "thin") {
        add(100'000, [&] { return generate.cubic_in_box(40); }, {.width = 1.5}, 1);
    } else if (name == "thick") {
        add(10'000, [&] { return generate.cubic_in_box(200); }, {.width = 8, .cap = Cap::round}, 1);
    } else if (name == "splines") {
        add(1'000, [&] { return generate.spline(); }, {.width = 3, .cap = Cap::round, .join = Join::round}, 0.6F);
    } else if (name == "page") {
        add_page(scene, generate, static_cast<std::size_t>(std::lround(10'000 * share)));
    } else {
        throw InputError("the scenes are thin, thick, splines and page");
    }
    return scene;
}

} // namespace curvet::bench
