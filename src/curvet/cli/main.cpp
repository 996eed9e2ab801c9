#include "curvet/cli/command.hpp"

#include <fmt/format.h>

#include <map>

namespace curvet::cli {
namespace {

Exit run(int argc, char** argv) {
    CLI::App app{"Draws splines as exact thick curves with Vulkan tessellation shaders.\n"
                 "Inputs are scene files (JSON), CSV waypoints or SVG; - is standard input or output.",
                 "curvet"};
    app.set_version_flag("--version", "curvet " CURVET_VERSION);
    app.require_subcommand(0, 1);
    std::map<const CLI::App*, Action> actions;
    const auto add = [&](const char* name, const char* summary, Action (*define)(CLI::App&)) {
        CLI::App* command = app.add_subcommand(name, summary);
        actions[command] = define(*command);
    };
    add("render", "Draw to PNG", define_render);
    add("text", "Set text in any font, to PNG or as outlines", define_text);
    add("convert", "Write a scene file of Bézier paths, or SVG", define_convert);
    add("inspect", "Measure the paths", define_inspect);
    add("sample", "Print evenly spaced points of the paths as CSV", define_sample);
    add("validate", "Check the renderer, the driver or your own shaders", define_validate);
    add("view", "Explore and edit curves in a window", define_view);
    add("bench", "Time frames", define_bench);
    add("devices", "List the Vulkan devices", define_devices);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Exit::done;
    } catch (const CLI::ParseError& error) {
        print_message(fmt::format("{} (see --help)", error.what()));
        return Exit::bad_input;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return Exit::bad_input;
    }
    return actions.at(app.get_subcommands().front())();
}

Exit run_and_report(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const DeviceError& error) {
        print_message(error.what());
        return Exit::device_error;
    } catch (const std::bad_alloc&) {
        print_message("out of memory");
    } catch (const std::exception& error) {
        print_message(error.what());
    }
    return Exit::bad_input;
}

} // namespace
} // namespace curvet::cli

int main(int argc, char** argv) { return static_cast<int>(curvet::cli::run_and_report(argc, argv)); }
