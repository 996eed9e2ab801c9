#include "curvet/cli/drawing.hpp"
#include "curvet/cli/picture_options.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <map>
#include <memory>

namespace curvet::cli {
namespace {

namespace fs = std::filesystem;

struct RenderOptions {
    std::vector<std::string> inputs;
    std::string output;
    ReadOptions reading;
    DrawingOptions drawing;
    PictureOptions picture;
};

/// One output for each input, or one for all.
std::vector<fs::path> plan_outputs(const RenderOptions& options) {
    const fs::path output = options.output;
    const bool is_file = output == "-" || (extension_of(output) == ".png" && !fs::is_directory(output));
    if (options.inputs.size() > 1 && is_file) {
        for (const std::string& input : options.inputs) {
            refuse_overwriting(input, output);
        }
        return {output};
    }
    if (options.inputs.size() == 1 && !fs::is_directory(output) && !options.output.ends_with('/')) {
        if (!is_file && output.has_extension()) {
            throw InputError(fmt::format("{}: render writes PNG; give NAME.png or a folder", options.output));
        }
        if (is_file || fs::exists(output)) {
            refuse_overwriting(options.inputs.front(), output);
            return {output};
        }
    }
    std::vector<fs::path> outputs;
    std::map<fs::path, std::string> input_of;
    for (const std::string& input : options.inputs) {
        const fs::path& path =
            outputs.emplace_back(output / (input == "-" ? "stdin" : fs::path{input}.stem()) += ".png");
        if (const auto [other, is_new] = input_of.emplace(path, input); !is_new) {
            throw InputError(fmt::format("{} and {} would both be written to {}", other->second, input, path.string()));
        }
        refuse_overwriting(input, path);
    }
    std::error_code error;
    if (fs::create_directories(output, error); error) {
        throw InputError(fmt::format("{}: cannot make this folder: {}", options.output, error.message()));
    }
    return outputs;
}

Image draw(std::span<const std::string> inputs, const RenderOptions& options, Drawing& drawing) {
    std::vector<MapLayer> layers = read_layers(inputs, options.reading);
    const auto has_roads = [](const MapLayer& layer) { return !layer.document.roads.empty(); };
    if (layers.size() > 1 && !options.picture.view && std::ranges::none_of(layers, has_roads)) {
        throw InputError(fmt::format("several inputs need a folder as their output, not {}", options.output));
    }
    return about_input(inputs.front(), [&] { return drawing.draw(picture_of(std::move(layers), options.picture)); });
}

Exit render(RenderOptions options) {
    options.picture.size = std::exchange(options.drawing.size, {});
    const std::vector<fs::path> outputs = plan_outputs(options);
    const bool shows_progress = outputs.size() > 1 && isatty(STDERR_FILENO) != 0;
    Drawing drawing{options.drawing};

    std::vector<std::string_view> failures;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (shows_progress) {
            fmt::print(stderr, "{}/{}\r", i + 1, outputs.size());
        }
        try {
            const std::span inputs{options.inputs};
            write_png(outputs[i], draw(outputs.size() == 1 ? inputs : inputs.subspan(i, 1), options, drawing));
        } catch (const InputError& error) {
            print_message(error.what());
            failures.emplace_back(options.inputs[i]);
        }
    }
    if (shows_progress || (!failures.empty() && outputs.size() > 1)) {
        print_message(fmt::format("drew {} of {} files{}{}", outputs.size() - failures.size(), outputs.size(),
                                  failures.empty() ? "" : "; these failed:\n  ", fmt::join(failures, "\n  ")));
    }
    return failures.empty() ? Exit::done : Exit::bad_input;
}

} // namespace

Action define_render(CLI::App& app) {
    const auto options = std::make_shared<RenderOptions>();
    app.add_option("IN", options->inputs, "Files to draw")->required();
    app.add_option("-o,--output", options->output,
                   "OUT.png, in which roads are overlaid, or a folder that gets NAME.png for each input")
        ->required();
    add_drawing_options(app, options->drawing);
    add_picture_options(app, options->picture);
    add_read_options(app, options->reading);
    return [options] { return render(*options); };
}

} // namespace curvet::cli
