#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/gpu/renderer.hpp"

namespace curvet::viewer {

struct Options {
    std::optional<std::filesystem::path> input{}; ///< Without one, the gallery opens.
    std::optional<std::filesystem::path> shaders{};
    ReadOptions reading{};
    RendererOptions renderer{};
};

} // namespace curvet::viewer

/// Runs the window until it is closed. Throws InputError or DeviceError. It is the way into the window's module.
extern "C" void curvet_view(const curvet::viewer::Options& options);
