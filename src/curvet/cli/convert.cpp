#include "curvet/cli/command.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/mesh.hpp"
#include "curvet/formats/svg/writer.hpp"
#include "curvet/road/nominal_width.hpp"

#include <fmt/format.h>

#include <memory>

namespace curvet::cli {
namespace {

struct ConvertOptions {
    std::string input;
    std::string output;
    std::optional<double> road_width;
    ReadOptions reading;
};

void write_mesh(Document& document, const ConvertOptions& options) {
    if (!options.road_width && !document.roads.empty() && !any_has_lanes(document.roads)) {
        give_width(document.roads, nominal_road_width);
        print_message(
            fmt::format("roads without widths are made {} m wide; --road-width changes that", nominal_road_width));
    }
    const Mesh mesh = about_input(options.input, [&] { return mesh_of(document); });
    if (extension_of(options.output) == ".glb") {
        write_file(options.output, format_glb(mesh));
    } else {
        const std::filesystem::path materials = std::filesystem::path{options.output}.replace_extension(".mtl");
        refuse_overwriting(options.input, materials);
        write_file(options.output, format_obj(mesh, materials.filename().string()));
        write_file(materials, format_mtl(mesh));
    }
    if (const Vec3 origin = mesh.origin; origin != Vec3{0.0}) {
        print_message(fmt::format("the mesh's origin is at ({}, {}, {})", origin.x, origin.y, origin.z));
    }
}

Exit convert(const ConvertOptions& options) {
    const std::string extension = extension_of(options.output);
    const bool is_mesh = extension == ".glb" || extension == ".obj";
    if (options.output != "-" && !is_mesh && extension != ".json" && extension != ".svg") {
        throw InputError(options.output +
                         ": convert writes scene files, SVG and meshes; give NAME.json, .svg, .glb or .obj");
    }
    refuse_overwriting(options.input, options.output);
    Document document = read_document(options.input, options.reading);
    give_width(document.roads, options.road_width.value_or(0));
    if (is_mesh) {
        write_mesh(document, options);
        return Exit::done;
    }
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
    app.add_option("-o,--output", options->output, "OUT.json, OUT.svg, OUT.glb or OUT.obj")->required();
    app.add_option("--road-width", options->road_width,
                   "For roads that have none; by default 6 in a mesh, and 0 keeps lines")
        ->check(CLI::Range{0.0, 1e6, "METRES"});
    add_read_options(app, options->reading);
    return [options] { return convert(*options); };
}

} // namespace curvet::cli
