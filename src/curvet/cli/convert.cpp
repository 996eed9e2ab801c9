#include "curvet/cli/command.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/read_scene.hpp"

#include <memory>

namespace curvet::cli {
namespace {

struct ConvertOptions {
    std::string input;
    std::string output;
    ReadOptions reading;
};

Exit convert(const ConvertOptions& options) {
    if (options.output != "-" && extension_of(options.output) != ".json") {
        throw InputError(options.output + ": convert writes scene files; give NAME.json");
    }
    refuse_overwriting(options.input, options.output);
    write_file(options.output, format_scene_json(read_scene(options.input, options.reading)));
    return Exit::done;
}

} // namespace

Action define_convert(CLI::App& app) {
    const auto options = std::make_shared<ConvertOptions>();
    app.add_option("IN", options->input, "The file to convert")->required();
    app.add_option("-o,--output", options->output, "OUT.json")->required();
    add_read_options(app, options->reading);
    return [options] { return convert(*options); };
}

} // namespace curvet::cli
