#include "curvet/formats/svg/writer_filter.hpp"

#include "curvet/formats/svg/writer_text.hpp"
#include "curvet/scene/ink.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace curvet::svg_writer {
namespace {

std::string opening(const Blur& blur) {
    return fmt::format(R"(<feGaussianBlur stdDeviation="{} {}")", blur.deviation.x, blur.deviation.y);
}

std::string opening(const Offset& offset) {
    return fmt::format(R"(<feOffset dx="{}" dy="{}")", offset.shift.x, offset.shift.y);
}

std::string opening(const Flood& flood) {
    return fmt::format(R"(<feFlood flood-color="{}"{})", color_text(flood.color),
                       opacity_attribute("flood-opacity", flood.color.a));
}

std::string opening(const ColorMatrix& matrix) {
    return fmt::format(R"(<feColorMatrix values="{}")", fmt::join(matrix.rows, " "));
}

std::string opening(Composite mode) {
    return fmt::format(R"(<feComposite operator="{}")", name_of(mode, composite_names));
}

std::string opening(const Arithmetic& arithmetic) {
    const auto& k = arithmetic.k;
    return fmt::format(R"(<feComposite operator="arithmetic" k1="{}" k2="{}" k3="{}" k4="{}")", k[0], k[1], k[2], k[3]);
}

std::string opening(Blend mode) { return fmt::format(R"(<feBlend mode="{}")", name_of(mode, blend_names)); }

std::string result_name(std::size_t index) { return index == 0 ? "SourceGraphic" : fmt::format("r{}", index); }

} // namespace

std::string filter_element(const Filter& filter, std::string_view id, const Box2& region) {
    // A step with no region inherits its inputs', so once one has its own they all need one.
    const bool with_regions =
        std::ranges::any_of(filter.steps, [&](const FilterStep& step) { return !step.region.contains(region); });
    std::string text = fmt::format("<filter id=\"{}\" filterUnits=\"userSpaceOnUse\"{}>\n", id, box_attributes(region));
    for (std::size_t i = 0; i < filter.steps.size(); ++i) {
        const FilterStep& step = filter.steps[i];
        text += std::visit([](const auto& operation) { return opening(operation); }, step.operation);
        for (std::size_t k = 0; k < step.input_count(); ++k) {
            text += fmt::format(" {}=\"{}\"", k == 0 ? "in" : "in2", result_name(step.inputs[k]));
        }
        text += with_regions ? box_attributes(intersection(step.region, region)) : "";
        text += step.linear ? "" : R"( color-interpolation-filters="sRGB")";
        text += fmt::format(" result=\"{}\"/>\n", result_name(i + 1));
    }
    return text + "</filter>\n";
}

} // namespace curvet::svg_writer
