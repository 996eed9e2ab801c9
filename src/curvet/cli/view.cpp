#include "curvet/cli/command.hpp"
#include "curvet/viewer/options.hpp"

#include <dlfcn.h>

#include <memory>

namespace curvet::cli {
namespace {

Exit view(const viewer::Options& options) {
    void* window = dlopen("curvet-window.so", RTLD_NOW);
    void* run = window != nullptr ? dlsym(window, "curvet_view") : nullptr;
    if (run == nullptr) {
        const std::string reason = dlerror(); // NOLINT(concurrency-mt-unsafe): there is one thread.
        throw DeviceError("cannot open a window (" + reason + "); `curvet render` draws to a PNG file without one");
    }
    reinterpret_cast<decltype(&curvet_view)>(run)(options);
    return Exit::done;
}

} // namespace

Action define_view(CLI::App& app) {
    const auto options = std::make_shared<viewer::Options>();
    app.add_option("IN", options->input, "The file to open; without one, a gallery");
    app.add_option("--shaders", options->shaders, "Draw with the shaders in this folder, and follow their changes")
        ->check(CLI::ExistingDirectory);
    add_read_options(app, options->reading);
    add_device_options(app, options->renderer);
    return [options] { return view(*options); };
}

} // namespace curvet::cli
