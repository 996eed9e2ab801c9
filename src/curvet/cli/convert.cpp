#include "curvet/cli/command.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/svg/writer.hpp"

#include <memory>

namespace curvet::cli {
namespace {

struct ConvertOptions {
    std::string input;
    std::string output;
    ReadOptions reading;
};

Exit convert(const ConvertOptions& options) {
    const std::string extension = extension_of(options.output);
    if (options.output != "-" && extension != ".json" && extension != ".svg") {
        throw InputError(options.output + ": convert writes scene files and SVG; give NAME.json or NAME.svg");
    }
    refuse_overwriting(options.input, options.output);
    Document document = read_document(options.input, options.reading);
    const auto format = [&] {
        return extension == ".svg" ? format_svg(plan_of(std::move(document))) : format_document_json(document);
    };
    write_file(options.output, about_input(options.input, format));
    return Exit::done;
}

} // namespace

Action define_convert(CLI::App& app) {
    const auto options = std::make_shared<ConvertOptions>();
    app.add_option("IN", options->input, "The file to convert")->required();
    app.add_option("-o,--output", options->output, "OUT.json or OUT.svg")->required();
    add_read_options(app, options->reading);
    return [options] { return convert(*options); };
}

} // namespace curvet::cli
