#include "curvet/validate/shader_harness.hpp"

#include "curvet/scene/errors.hpp"
#include "curvet/validate/embedded_text.hpp"
#include "curvet/validate/spirv_interface.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

ShaderText or_example(const std::optional<ShaderText>& source, const std::string& example) {
    return source.value_or(ShaderText{example, std::string{embedded_text(example)}});
}

/// `supplied` are the locations that the stage before writes.
ShaderInterface checked_interface(const Spirv& code, const std::string& name, const std::set<std::uint32_t>& supplied) {
    ShaderInterface found = interface_of(code);
    if (found.uses_resources) {
        throw InputError(name +
                         ": buffers, images and push constants are not supplied; use gl_in and CURVET_TOLERANCE");
    }
    for (const std::uint32_t location : found.input_locations) {
        if (!supplied.contains(location)) {
            throw InputError(fmt::format("{}: nothing writes its input at location {}; control points are in gl_in",
                                         name, location));
        }
    }
    return found;
}

} // namespace

gpu::ProbeProgram harness(const OwnShaders& shaders, CaptureRoute route) {
    CompileOptions options{{{"CURVET_TOLERANCE", fmt::format("{:e}", shaders.tolerance)}}, shaders.read_include};
    const ShaderText control = or_example(shaders.control, "curve.tesc");
    ShaderText evaluation = or_example(shaders.evaluation, "curve.tese");
    gpu::ProbeProgram program{
        .control = compile_shader(control, ShaderStage::control, options), .evaluation = {}, .control_points = 4};
    const ShaderInterface first = checked_interface(program.control, control.name, {});
    checked_interface(compile_shader(evaluation, ShaderStage::evaluation, options), evaluation.name,
                      first.output_locations);

    // The shader's own main is renamed, and a new one after it captures what it wrote.
    options.macros["main"] = "curvet_own_main";
    options.macros[std::string{capture_macro(route)}] = "1";
    evaluation.text += fmt::format("\n#undef main\n{}\nvoid main() {{\n curvet_own_main();\n"
                                   " curvet_capture(uvec4(gl_PrimitiveID), gl_Position, vec3(curve_coord, 0.0));\n}}\n",
                                   embedded_text("capture.glsl"));
    try {
        program.evaluation = compile_shader(evaluation, ShaderStage::evaluation, options);
    } catch (const InputError&) {
        throw InputError(evaluation.name +
                         ": it must declare `layout(location = 0) out vec2 curve_coord`, and no output "
                         "above location 11");
    }
    return program;
}

} // namespace curvet
