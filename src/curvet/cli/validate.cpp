#include "curvet/validate/validate.hpp"
#include "curvet/cli/picture_options.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/validate/driver/driver.hpp"
#include "curvet/validate/hard_cases.hpp"
#include "curvet/validate/own_shaders.hpp"
#include "curvet/validate/report/report.hpp"

#include <memory>

namespace curvet::cli {
namespace {

struct ValidateOptions {
    std::vector<std::string> inputs;
    bool driver = false;
    std::optional<std::string> control_shader;
    std::optional<std::string> evaluation_shader;
    double tolerance = OwnShaders{}.tolerance;
    bool json = false;
    std::optional<std::string> junit;
    std::optional<std::string> html;
    PictureOptions picture;
    ReadOptions reading;
    RendererOptions renderer;

    [[nodiscard]] bool has_own_shaders() const { return control_shader || evaluation_shader; }
    [[nodiscard]] bool prints_text() const { return !json && junit != "-" && html != "-"; }
};

void check_outputs(const ValidateOptions& options) {
    const auto place = [](const std::string& path) { return std::filesystem::absolute(path).lexically_normal(); };
    if ((options.junit && options.html && place(*options.junit) == place(*options.html)) ||
        (options.json && (options.junit == "-" || options.html == "-"))) {
        throw InputError("two reports cannot go to the same place");
    }
    std::vector<std::string> inputs = options.inputs;
    for (const auto& shader : {options.control_shader, options.evaluation_shader}) {
        if (shader) {
            inputs.push_back(*shader);
        }
    }
    for (const std::string& input : inputs) {
        for (const auto& output : {options.junit, options.html}) {
            if (output) {
                refuse_overwriting(input, *output);
            }
        }
    }
}

OwnShaders read_shaders(const ValidateOptions& options) {
    const auto read = [](const std::optional<std::string>& path) {
        return path ? std::optional{ShaderText{*path, read_file(*path)}} : std::nullopt;
    };
    return {read(options.control_shader), read(options.evaluation_shader), options.tolerance, read_file};
}

std::vector<NamedScene> read_scenes(const ValidateOptions& options) {
    std::vector<NamedScene> scenes;
    if (options.inputs.empty() && (!options.driver || options.has_own_shaders())) {
        scenes = hard_cases();
        if (options.has_own_shaders()) {
            // At a deep zoom a segment is far longer than one patch's levels can follow.
            std::erase_if(scenes, [](const NamedScene& hard) { return hard.scene.view.mean_scale() > 1e4; });
        } else {
            std::ranges::move(hard_fills(), std::back_inserter(scenes));
            std::ranges::move(hard_ribbons(), std::back_inserter(scenes));
        }
        for (NamedScene& hard : scenes) {
            hard.scene = about_input(hard.name, [&] { return at_size(hard.scene, options.picture.size); });
        }
    }
    for (const std::string& input : options.inputs) {
        std::vector<MapLayer> layers = read_layers({&input, 1}, options.reading);
        if (options.has_own_shaders()) {
            // They draw curves, so of a road they get the centre line.
            std::ranges::for_each(layers.front().document.roads, [](Road& road) { road.sections.clear(); });
        }
        scenes.push_back({input, about_input(input, [&] { return picture_of(std::move(layers), options.picture); })});
    }
    return scenes;
}

Report run_checks(const ValidateOptions& options) {
    const std::vector<NamedScene> scenes = read_scenes(options);
    Report report;
    const auto add = [&](Subject subject, bool every_check) {
        if (options.prints_text()) {
            print(format_text(subject, every_check));
        }
        if (!options.html) {
            subject.figures.clear();
        }
        report.subjects.push_back(std::move(subject));
    };
    const auto check_scenes = [&](const auto& check_one) {
        for (const NamedScene& item : scenes) {
            add(about_input(item.name, [&] { return check_one(item, viewport_of(item.scene)); }), scenes.size() <= 3);
        }
    };

    if (options.has_own_shaders()) {
        const OwnShaders shaders = read_shaders(options);
        const gpu::Probe probe{options.renderer.device};
        const OwnShaderValidator validator{probe, shaders};
        report.device = probe.device().description();
        check_scenes([&](const NamedScene& item, const Viewport& viewport) {
            return validator.validate(item.name, item.scene, viewport);
        });
    } else if (!scenes.empty()) {
        Renderer renderer{options.renderer};
        report.device = renderer.device().description();
        check_scenes([&](const NamedScene& item, const Viewport& viewport) {
            return validate(renderer, item.name, item.scene, viewport);
        });
    }
    if (options.driver) {
        const gpu::Probe probe{options.renderer.device};
        report.device = probe.device().description();
        for (Subject& subject : driver::validate(driver::tessellator_of(probe))) {
            add(std::move(subject), true);
        }
    }
    return report;
}

Exit run(const ValidateOptions& options) {
    check_outputs(options);
    const Report report = run_checks(options);
    if (options.json || options.prints_text()) {
        print(options.json ? format_json(report) : format_summary(report) + "\n");
    }
    if (options.junit) {
        write_file(*options.junit, format_junit(report));
    }
    if (options.html) {
        write_file(*options.html, format_html(report, encode_png));
    }
    return report.count(Status::fail) == 0 ? Exit::done : Exit::check_failed;
}

} // namespace

Action define_validate(CLI::App& app) {
    const auto options = std::make_shared<ValidateOptions>();
    app.add_option("IN", options->inputs, "Files to check with; by default the built-in hard cases");
    app.add_flag("--driver", options->driver, "Check the device's tessellator against the Vulkan rules");
    app.add_option("--tesc", options->control_shader, "Measure this control shader instead of the renderer");
    app.add_option("--tese", options->evaluation_shader, "Measure this evaluation shader instead of the renderer");
    app.add_option("--tolerance", options->tolerance, "The chord error that those shaders must keep within")
        ->check(CLI::Range{1e-6, 1e6, "PIXELS"})
        ->capture_default_str();
    app.add_flag("--json", options->json, "Print JSON");
    app.add_option("--junit", options->junit, "Write a JUnit XML report to this file");
    app.add_option("--html", options->html, "Write a page with pictures and plots to this file");
    add_choice(app, "--capture", capture_route_names, options->renderer.device.capture_route,
               "How vertices are captured; by default the first way that the device has");
    add_size_options(app, options->picture.size);
    add_picture_options(app, options->picture);
    add_read_options(app, options->reading);
    add_device_options(app, options->renderer);
    return [options] { return run(*options); };
}

} // namespace curvet::cli
