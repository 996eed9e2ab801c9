#include "curvet/viewer/shader_folder.hpp"

#include "curvet/formats/files.hpp"
#include "curvet/scene/errors.hpp"
#include "curvet/validate/shader_compiler.hpp"

#include <algorithm>
#include <array>

namespace curvet::viewer {

Spirv ShaderFolder::compile(const Variant& variant) {
    // In the order of the stages.
    constexpr std::array<std::string_view, 5> extensions{".vert", ".tesc", ".tese", ".frag", ".comp"};
    const auto& [file, macro] = variant;
    const std::filesystem::path path = folder_ / file;
    CompileOptions options{.read_include = read_file};
    if (!macro.empty()) {
        options.macros.emplace(macro, "1");
    }
    try {
        if (std::filesystem::exists(path)) {
            const auto stage = std::ranges::find(extensions, extension_of(path)) - extensions.begin();
            return compile_shader({path, read_file(path)}, static_cast<ShaderStage>(stage), options);
        }
    } catch (const InputError& failure) {
        if (errors_.find(failure.what()) == std::string::npos) {
            errors_ += (errors_.empty() ? "" : "\n") + std::string{failure.what()};
        }
    }
    return built_in_shader(file, macro);
}

Spirv ShaderFolder::operator()(std::string_view file, std::string_view macro) {
    const std::scoped_lock lock{mutex_};
    const Variant variant{file, macro};
    if (!compiled_.contains(variant)) {
        compiled_[variant] = compile(variant);
    }
    return compiled_[variant];
}

bool ShaderFolder::reload() {
    const std::scoped_lock lock{mutex_};
    errors_.clear();
    std::map<Variant, Spirv> fresh;
    for (const auto& [variant, code] : compiled_) {
        fresh[variant] = compile(variant);
    }
    if (!errors_.empty() || fresh == compiled_) {
        return false;
    }
    compiled_ = std::move(fresh);
    return true;
}

std::string ShaderFolder::errors() const {
    const std::scoped_lock lock{mutex_};
    return errors_;
}

} // namespace curvet::viewer
