#include "support/pictures.hpp"

#include "curvet/reference/render.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "support/matchers.hpp"

namespace curvet::test {

DeviceOptions validated(DeviceOptions options) {
    options.on_validation_message = [](std::string_view message) { ADD_FAILURE() << message; };
    return options;
}

Renderer validated_renderer(RendererOptions options) {
    options.device = validated(options.device);
    return Renderer{options};
}

testing::AssertionResult matches(const Image& picture, const Image& truth) {
    const PictureErrors errors = compare(picture, truth);
    return testing::AssertionResult{errors.acceptable()} << errors.wrong_pixels << " wrong pixels around "
                                                         << errors.worst_pixel << ", worst " << errors.worst
                                                         << ", mean on edges " << errors.mean_edge_error;
}

testing::AssertionResult matches_reference(Renderer& renderer, const Scene& scene) {
    return matches(renderer.render(scene), reference::render(scene));
}

double painted_area(const Image& image) {
    double area = 0;
    for (const Rgba8 pixel : image.pixels()) {
        area += pixel.a / 255.0;
    }
    return area;
}

Affine zoom_on(Vec2 target, double zoom, Vec2 picture_size) {
    return Affine::translate(picture_size / 2.0) * Affine::scale(zoom) * Affine::translate(-target);
}

} // namespace curvet::test
