#include "curvet/cli/drawing.hpp"

#include "curvet/formats/css_color.hpp"
#include "curvet/reference/render.hpp"

namespace curvet::cli {

CLI::Option* add_color(CLI::App& app, const std::string& option, std::optional<Color>& color,
                       const std::string& description) {
    const auto set = [option, &color](const std::string& text) {
        color = about_input(option, [&] { return parse_color(text); });
    };
    return app.add_option_function<std::string>(option, set, description)->type_name("COLOR");
}

void add_drawing_options(CLI::App& app, DrawingOptions& options) {
    add_size_options(app, options.size);
    add_color(app, "--background", options.background, "A CSS colour behind everything");
    app.add_option("--backend", options.backend, "The GPU, or the CPU reference")
        ->check(CLI::IsMember({"gpu", "reference"}));
    add_device_options(app, options.renderer);
}

Image Drawing::draw(Scene scene) {
    scene.background = options_.background.value_or(scene.background);
    const Viewport viewport = viewport_of(scene, options_.size);
    if (options_.backend == "reference") {
        return reference::render(scene, viewport);
    }
    return (renderer_ ? *renderer_ : renderer_.emplace(options_.renderer)).render(scene, viewport);
}

} // namespace curvet::cli
