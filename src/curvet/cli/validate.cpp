#include "curvet/validate/validate.hpp"
#include "curvet/cli/command.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/validate/hard_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace curvet::cli {
namespace {

struct ValidateOptions {
    std::vector<std::string> inputs;
    bool json = false;
    SizeRequest size;
    ReadOptions reading;
    RendererOptions renderer;
};

std::string_view name_of(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

Exit run_checks(const ValidateOptions& options) {
    std::vector<HardCase> cases = options.inputs.empty() ? hard_cases() : std::vector<HardCase>{};
    for (const std::string& input : options.inputs) {
        cases.push_back({input, read_scene(input, options.reading)});
    }
    Renderer renderer{options.renderer};
    std::vector<Check> checks;
    for (const HardCase& item : cases) {
        for (Check& check : about_input(
                 item.name, [&] { return validate(renderer, item.scene, viewport_of(item.scene, options.size)); })) {
            check.name = fmt::format("{}: {}", item.name, check.name);
            if (!options.json) {
                print(fmt::format("{}  {}: {}\n", check.status == Status::fail ? "FAIL" : name_of(check.status),
                                  check.name, check.detail));
            }
            checks.push_back(std::move(check));
        }
    }

    const auto count = [&](Status status) { return std::ranges::count(checks, status, &Check::status); };
    if (options.json) {
        Json report = {{"device", describe(renderer.device())}, {"checks", Json::array()}};
        for (const Check& check : checks) {
            report["checks"].push_back(
                {{"name", check.name}, {"status", name_of(check.status)}, {"detail", check.detail}});
        }
        print_json(report);
    } else {
        print(fmt::format("{} passed, {} failed and {} skipped on {}\n", count(Status::pass), count(Status::fail),
                          count(Status::skip), describe(renderer.device())));
    }
    return count(Status::fail) == 0 ? Exit::done : Exit::check_failed;
}

} // namespace

Action define_validate(CLI::App& app) {
    const auto options = std::make_shared<ValidateOptions>();
    app.add_option("IN", options->inputs, "Files to check with; by default the built-in hard cases");
    app.add_flag("--json", options->json, "Print JSON");
    add_size_options(app, options->size);
    add_read_options(app, options->reading);
    add_device_options(app, options->renderer);
    return [options] { return run_checks(*options); };
}

} // namespace curvet::cli
