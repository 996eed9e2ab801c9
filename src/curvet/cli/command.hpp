#pragma once

#include "curvet/formats/read_options.hpp"
#include "curvet/gpu/renderer.hpp"
#include "curvet/scene/viewport.hpp"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace curvet::cli {

enum class Exit : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, device_error = 3 };

using Json = nlohmann::ordered_json;

/// Runs a subcommand with the options that were parsed.
using Action = std::function<Exit()>;

// Each declares its options on its own subcommand.
Action define_render(CLI::App& app);
Action define_text(CLI::App& app);
Action define_convert(CLI::App& app);
Action define_inspect(CLI::App& app);
Action define_sample(CLI::App& app);
Action define_validate(CLI::App& app);
Action define_view(CLI::App& app);
Action define_bench(CLI::App& app);
Action define_devices(CLI::App& app);

/// An option whose value is the name of an enumerator.
template <class Enum>
void add_choice(CLI::App& app, const std::string& option, std::span<const std::string_view> names,
                std::optional<Enum>& value, const std::string& description) {
    const auto set = [names, &value](const std::string& name) {
        value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    app.add_option_function<std::string>(option, set, description)
        ->check(CLI::IsMember(std::vector<std::string>{names.begin(), names.end()}));
}

void add_input_options(CLI::App& app, ReadOptions& options);
void add_read_options(CLI::App& app, ReadOptions& options);
void add_size_options(CLI::App& app, SizeRequest& size);
void add_device_options(CLI::App& app, RendererOptions& options);

/// To standard error, after the program's name.
void print_message(std::string_view message);
/// To standard output.
void print(std::string_view text);
void print_json(const Json& json);

/// Throws InputError if writing the output would destroy an input.
void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output);

/// Runs `work`, and names the input in any complaint about it.
template <class Work> auto about_input(const std::string& input, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(input + ": " + error.what());
    }
}

} // namespace curvet::cli
