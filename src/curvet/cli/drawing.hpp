#pragma once

#include "curvet/cli/command.hpp"

namespace curvet::cli {

/// How a command turns scenes into pictures.
struct DrawingOptions {
    std::optional<Color> background;
    std::string backend = "gpu";
    SizeRequest size;
    RendererOptions renderer;
};

/// An option whose value is a CSS colour.
CLI::Option* add_color(CLI::App& app, const std::string& option, std::optional<Color>& color,
                       const std::string& description);

void add_drawing_options(CLI::App& app, DrawingOptions& options);

/// It opens the device on first use, so that a bad input is reported even where there is none.
class Drawing {
public:
    explicit Drawing(DrawingOptions options) : options_(std::move(options)) {}

    [[nodiscard]] Image draw(Scene scene);

private:
    DrawingOptions options_;
    std::optional<Renderer> renderer_;
};

} // namespace curvet::cli
