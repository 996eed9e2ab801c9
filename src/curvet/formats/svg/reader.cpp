#include "curvet/formats/svg/reader.hpp"

#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/painter.hpp"
#include "curvet/scene/fit.hpp"

namespace curvet {
namespace {

using namespace svg;

Scene scene_of(const Element& root, const Canvas& canvas) {
    Artwork art = Painter{}.paint(root, canvas);
    const Style& style = style_of(root);
    Scene scene{canvas.size, style.resolve(style.background), canvas.view, std::move(art.shapes),
                std::move(art.groups)};
    try {
        check(scene);
    } catch (const InputError& error) {
        fail(root, error.what());
    }
    return scene;
}

/// As in other viewers, a picture without a size reaches from the origin to the far corner of the drawing.
Vec2 far_corner(const Element& root, const Canvas& canvas) {
    constexpr Vec2 trial_size{100.0};
    Box2 ink = ink_bounds(scene_of(root, canvas));
    if (ink.empty()) { // All of it may be in percentages.
        ink = ink_bounds(scene_of(root, canvas.completed(trial_size)));
    }
    return glm::max(ink.max, 1.0);
}

} // namespace

Scene parse_svg(std::string_view bytes, const Origin& origin) {
    Resources resources{bytes, origin};
    const Element& root = resources.main().root();
    const Canvas canvas = canvas_of(root);
    return scene_of(root, canvas.has_size() ? canvas : canvas.completed(far_corner(root, canvas)));
}

} // namespace curvet
