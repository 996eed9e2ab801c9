#include "curvet/validate/shader_compiler.hpp"

#include "curvet/scene/errors.hpp"

#include <shaderc/shaderc.hpp>

#include <array>
#include <filesystem>
#include <list>

namespace curvet {
namespace {

class Includer : public shaderc::CompileOptions::IncluderInterface {
public:
    explicit Includer(const CompileOptions& options) : options_(&options) {}

    shaderc_include_result* GetInclude(const char* requested, shaderc_include_type /*type*/, const char* includer,
                                       std::size_t depth) override {
        Entry& entry = entries_.emplace_back();
        try {
            if (!options_->read_include || depth > 32) {
                throw InputError("this cannot be included");
            }
            const std::string path = std::filesystem::path{includer}.parent_path() / requested;
            entry.file = {path, options_->read_include(path)};
        } catch (const InputError& error) {
            entry.file = {"", error.what()}; // To shaderc, a file with no name holds an error message.
        }
        entry.result = {entry.file.name.data(), entry.file.name.size(), entry.file.text.data(), entry.file.text.size(),
                        nullptr};
        return &entry.result;
    }

    void ReleaseInclude(shaderc_include_result* /*data*/) override {}

private:
    struct Entry {
        ShaderText file;
        shaderc_include_result result{};
    };

    const CompileOptions* options_;
    std::list<Entry> entries_;
};

} // namespace

Spirv compile_shader(const ShaderText& source, ShaderStage stage, const CompileOptions& options) {
    constexpr std::array kinds{shaderc_vertex_shader, shaderc_tess_control_shader, shaderc_tess_evaluation_shader,
                               shaderc_fragment_shader, shaderc_compute_shader};
    static const shaderc::Compiler compiler; // The first one takes long to make.
    shaderc::CompileOptions settings;
    settings.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
    settings.SetIncluder(std::make_unique<Includer>(options));
    for (const auto& [macro, value] : options.macros) {
        settings.AddMacroDefinition(macro, value);
    }
    const shaderc::SpvCompilationResult result = compiler.CompileGlslToSpv(
        source.text, kinds.at(static_cast<std::size_t>(stage)), source.name.c_str(), settings);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
        const std::string message = result.GetErrorMessage();
        throw InputError(message.substr(0, message.find_last_not_of('\n') + 1));
    }
    return {result.begin(), result.end()};
}

} // namespace curvet
