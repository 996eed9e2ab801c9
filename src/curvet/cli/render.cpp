#include "curvet/cli/drawing.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/read_scene.hpp"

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
};

/// The output of each input.
std::vector<fs::path> plan_outputs(const RenderOptions& options) {
    const fs::path output = options.output;
    const bool is_file = output == "-" || (extension_of(output) == ".png" && !fs::is_directory(output));
    if (options.inputs.size() > 1 && is_file) {
        throw InputError(fmt::format("several inputs need a folder as their output, not {}", options.output));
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

Exit render(const RenderOptions& options) {
    const std::vector<fs::path> outputs = plan_outputs(options);
    const bool shows_progress = outputs.size() > 1 && isatty(STDERR_FILENO) != 0;
    Drawing drawing{options.drawing};

    std::vector<std::string_view> failures;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (shows_progress) {
            fmt::print(stderr, "{}/{}\r", i + 1, outputs.size());
        }
        try {
            Scene scene = read_scene(options.inputs[i], options.reading);
            write_png(outputs[i], about_input(options.inputs[i], [&] { return drawing.draw(std::move(scene)); }));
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
    app.add_option("-o,--output", options->output, "OUT.png, or a folder that gets NAME.png for each input")
        ->required();
    add_drawing_options(app, options->drawing);
    add_read_options(app, options->reading);
    return [options] { return render(*options); };
}

} // namespace curvet::cli
