#include "curvet/cli/command.hpp"

#include "curvet/formats/files.hpp"

#include <fmt/format.h>

namespace curvet::cli {

void add_input_options(CLI::App& app, ReadOptions& options) {
    options.on_warning = print_message;
    CLI::Option* closed =
        app.add_flag_callback("--closed", [&] { options.closed = true; }, "Waypoints or traces form a loop");
    app.add_flag_callback(
           "--open", [&] { options.closed = false; }, "Waypoints or traces do not form a loop")
        ->excludes(closed);
    app.add_option_function<std::string>(
           "--resource-root", [&](const std::string& folder) { options.resource_root = folder; },
           "An SVG may read the files under this folder, as well as those under its own")
        ->check(CLI::ExistingDirectory);
}

void add_read_options(CLI::App& app, ReadOptions& options) {
    add_input_options(app, options);
    app.add_flag_callback(
        "--skip-unsupported", [&] { options.on_unsupported = print_message; },
        "Leave out what cannot be drawn, instead of refusing the file");
}

void add_size_options(CLI::App& app, SizeRequest& size) {
    const CLI::Range side{1, max_picture_side, "PIXELS"};
    app.add_option("--width", size.width, "Picture width; alone, it keeps the aspect ratio")->check(side);
    app.add_option("--height", size.height, "Picture height; alone, it keeps the aspect ratio")->check(side);
    app.add_option("--scale", size.scale, "Multiplies the picture's size")->check(CLI::Range{1e-30, 1e30, "FACTOR"});
}

void add_device_options(CLI::App& app, RendererOptions& options) {
    app.add_option("--device", options.device.device, "A number or part of a name from `curvet devices`");
    add_choice(app, "--ordering", ordering_names, options.device.ordering,
               "How fragments take turns; by default the fastest way");
}

void print_message(std::string_view message) { fmt::print(stderr, "curvet: {}\n", message); }

void print(std::string_view text) { write_file("-", text); }

void print_json(const Json& json) { print(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"); }

void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output) {
    std::error_code missing;
    if (input != "-" && std::filesystem::equivalent(input, output, missing)) {
        throw InputError(fmt::format("{}: the output would overwrite this input", input.string()));
    }
}

} // namespace curvet::cli
