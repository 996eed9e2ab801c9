#include "curvet/formats/svg/filters.hpp"

#include "curvet/formats/svg/boxes.hpp"
#include "curvet/formats/svg/color_matrices.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/svg/definition.hpp"
#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/svg/filter_functions.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>
#include <map>

namespace curvet::svg {
namespace {

using Operation = decltype(FilterStep::operation);

/// Appends steps that have one region and colour space. Each function returns the number of its result.
struct StepWriter {
    std::vector<FilterStep>* steps;
    Box2 region;
    bool linear = false;

    [[nodiscard]] std::size_t add(const Operation& operation, std::size_t first = 0, std::size_t second = 0) const {
        steps->push_back({operation, {first, second}, region, linear});
        return steps->size();
    }

    [[nodiscard]] std::size_t copy(std::size_t input) const { return add(Offset{}, input); }

    /// The shadow is made within `room`, since it may move into the region from outside.
    [[nodiscard]] std::size_t shadow(std::size_t input, const DropShadow& shadow, Color color, const Box2& room) const {
        const StepWriter in_srgb{steps, room};
        std::size_t result = in_srgb.add(tint(color), input);
        result = shadow.blur == Blur{} ? result : in_srgb.add(shadow.blur, result);
        result = shadow.offset == Offset{} ? result : in_srgb.add(shadow.offset, result);
        return add(Composite::over, input, result);
    }
};

double number_in(const Element& element, std::string_view name, double otherwise = 0) {
    return parse_number(element.value(name)).value_or(otherwise);
}

ColorMatrix color_matrix_of(const Element& element) {
    const std::string_view type = element.value("type");
    const std::vector<double> values = parse_numbers(element.value("values"));
    if (type == "saturate") {
        return saturate(values.size() == 1 ? std::max(values.front(), 0.0) : 1);
    }
    if (type == "hueRotate") {
        return hue_rotate(values.size() == 1 ? values.front() : 0);
    }
    if (type == "luminanceToAlpha") {
        return luminance_to_alpha();
    }
    ColorMatrix matrix;
    if (values.size() == matrix.rows.size()) {
        std::ranges::transform(values, matrix.rows.begin(), [](double value) { return static_cast<float>(value); });
    }
    return matrix;
}

Operation composite_of(const Element& element) {
    const std::string_view name = element.value("operator");
    if (name == "arithmetic") {
        const auto k = [&](std::string_view key) { return static_cast<float>(number_in(element, key)); };
        return Arithmetic{{k("k1"), k("k2"), k("k3"), k("k4")}};
    }
    if (name == "lighter") {
        return Arithmetic{{0, 1, 1, 0}};
    }
    return parse_keyword<Composite>(name, composite_names).value_or(Composite::over);
}

/// An feComponentTransfer is a matrix if each of its functions is a straight line.
std::optional<ColorMatrix> transfer_of(const Element& element) {
    constexpr std::array<std::string_view, 4> channels{"fefuncr", "fefuncg", "fefuncb", "fefunca"};
    glm::dvec4 slope{1};
    glm::dvec4 intercept{0};
    for (const Element* function : element.children) {
        const std::optional<int> channel = parse_keyword<int>(function->name, channels);
        if (!channel) {
            continue;
        }
        const std::string_view type = function->value("type");
        const std::vector<double> table = parse_numbers(function->value("tableValues"));
        Vec2 line{1, 0};
        if (type == "gamma" || (type == "table" && table.size() > 2) || (type == "discrete" && table.size() > 1)) {
            return {};
        }
        if (type == "linear") {
            line = {number_in(*function, "slope", 1), number_in(*function, "intercept")};
        } else if ((type == "table" || type == "discrete") && !table.empty()) {
            line = {table.back() - table.front(), table.front()};
        }
        slope[*channel] = line.x;
        intercept[*channel] = line.y;
    }
    return per_channel(slope, intercept);
}

/// Turns the primitives of one <filter> into steps.
class PrimitiveReader {
public:
    PrimitiveReader(std::vector<FilterStep>& steps, const Site& site, const Box2& region, bool relative)
        : steps_(&steps), site_(&site), region_(region), relative_(relative), source_{steps.size(), region} {
        // An earlier filter's result was not cut to this one's region.
        source_.number = source_.number == 0 ? 0 : StepWriter{steps_, region}.copy(source_.number);
        previous_ = source_;
    }

    void read(const Element& element) {
        spend(element, 32 + 8 * element.children.size());
        const std::vector<Result> inputs = inputs_of(element);
        Box2 around = inputs.empty() ? region_ : Box2{};
        for (const Result& input : inputs) {
            around.include(input.region);
        }
        const Box2 subregion = Definition{element}.region(relative_, *site_, around.empty() ? region_ : around);
        const Box2 cut = intersection(subregion, region_);
        const StepWriter writer{steps_, has_area(cut) ? cut : region_, style_of(element).linear_filters};
        previous_ = {has_area(cut) ? add(element, inputs, writer) : writer.add(Flood{transparent}), subregion};
        if (!element.value("result").empty()) {
            named_[element.value("result")] = previous_;
        }
    }

private:
    struct Result {
        std::size_t number = 0;
        Box2 region{};
    };

    Result input(const Element& element, std::string_view attribute) {
        const std::string_view name = element.value(attribute);
        if (name == "SourceGraphic") {
            return source_;
        }
        if (name == "SourceAlpha" && !named_.contains(name)) {
            named_[name] = {StepWriter{steps_, region_}.add(tint(black), source_.number), region_};
        } else if (name == "FillPaint" || name == "StrokePaint") {
            refuse(element, "the filter input " + std::string{name});
        }
        const auto found = named_.find(name);
        return found == named_.end() ? previous_ : found->second;
    }

    std::vector<Result> inputs_of(const Element& element) {
        std::vector<Result> inputs;
        if (element.name == "feMerge") {
            for (const Element* node : element.children) {
                if (node->name == "feMergeNode") {
                    inputs.push_back(input(*node, "in"));
                }
            }
        } else if (element.name != "feFlood") {
            inputs.push_back(input(element, "in"));
        }
        if (element.name == "feBlend" || element.name == "feComposite") {
            inputs.push_back(input(element, "in2"));
        }
        return inputs;
    }

    [[nodiscard]] Vec2 unit() const { return relative_ ? site_->object.size() : Vec2{1.0}; }

    [[nodiscard]] Blur blur_of(const Element& element, double otherwise) const {
        const std::vector<double> n = parse_numbers(element.value("stdDeviation"));
        const Vec2 deviation = n.empty() || n.size() > 2 ? Vec2{otherwise} : Vec2{n.front(), n.back()};
        return {deviation.x < 0 || deviation.y < 0 ? Vec2{0.0} : deviation * unit()};
    }

    [[nodiscard]] Offset offset_of(const Element& element, double otherwise) const {
        return {Vec2{number_in(element, "dx", otherwise), number_in(element, "dy", otherwise)} * unit()};
    }

    [[nodiscard]] static std::size_t merge(std::span<const Result> inputs, const StepWriter& writer) {
        if (inputs.size() < 2) {
            return inputs.empty() ? writer.add(Flood{transparent}) : writer.copy(inputs.front().number);
        }
        std::size_t below = inputs.front().number;
        for (const Result& above : inputs.subspan(1)) {
            below = writer.add(Composite::over, above.number, below);
        }
        return below;
    }

    [[nodiscard]] std::size_t add(const Element& element, const std::vector<Result>& inputs,
                                  const StepWriter& writer) const {
        const Style& style = style_of(element);
        const Color flood = style.resolve(style.flood_color, style.flood_opacity);
        if (element.name == "feFlood") {
            return writer.add(Flood{flood});
        }
        if (element.name == "feMerge") {
            return merge(inputs, writer);
        }
        const std::size_t first = inputs.front().number;
        if (element.name == "feDropShadow") {
            return writer.shadow(first, {blur_of(element, 2), offset_of(element, 2)}, flood, region_);
        }
        return writer.add(operation_of(element), first, inputs.size() > 1 ? inputs.back().number : 0);
    }

    [[nodiscard]] Operation operation_of(const Element& element) const {
        if (element.name == "feGaussianBlur") {
            return blur_of(element, 0);
        }
        if (element.name == "feOffset") {
            return offset_of(element, 0);
        }
        if (element.name == "feColorMatrix") {
            return color_matrix_of(element);
        }
        if (element.name == "feComposite") {
            return composite_of(element);
        }
        if (element.name == "feBlend") {
            return parse_keyword<Blend>(element.value("mode"), blend_names).value_or(Blend::normal);
        }
        const bool is_transfer = element.name == "feComponentTransfer";
        if (const std::optional<ColorMatrix> matrix = is_transfer ? transfer_of(element) : std::nullopt) {
            return *matrix;
        }
        refuse(element, "<" + element.name + (is_transfer ? "> with a curve" : ">"));
        return Offset{};
    }

    std::vector<FilterStep>* steps_;
    const Site* site_;
    Box2 region_;
    bool relative_;
    Result source_;
    Result previous_;
    std::map<std::string_view, Result> named_;
};

/// Returns its region, which is empty if it shows nothing.
Box2 add_filter_element(const Element& element, const Site& site, std::vector<FilterStep>& steps) {
    const Definition definition{element};
    const Box2 region = definition.effect_region("filterUnits", site);
    const bool relative = definition.is_relative("primitiveUnits", false);
    if (region.empty() || (relative && !has_area(site.object))) {
        return {};
    }
    PrimitiveReader reader{steps, site, region, relative};
    const std::size_t before = steps.size();
    for (const Element* child : definition.with_children("fe").children) {
        if (child->name.starts_with("fe")) {
            reader.read(*child);
        }
    }
    return steps.size() > before ? region : Box2{};
}

/// Returns the region that holds its result. A Gaussian is below half a level of 255 past three deviations.
Box2 add_function(const FilterFunction& function, const Style& style, Box2 ink, std::vector<FilterStep>& steps) {
    constexpr double reach = 3;
    const std::size_t input = steps.size();
    if (const auto* shadow = std::get_if<DropShadow>(&function)) {
        const Box2 blurred = ink.grown(shadow->blur.deviation * reach);
        Box2 room = blurred;
        room.include(Affine::translate(shadow->offset.shift)(blurred));
        static_cast<void>(StepWriter{&steps, room}.shadow(input, *shadow, style.resolve(shadow->color), room));
        return room;
    }
    if (const auto* blur = std::get_if<Blur>(&function)) {
        ink = ink.grown(blur->deviation * reach);
        steps.push_back({*blur, {input}, ink, false});
    } else {
        steps.push_back({std::get<ColorMatrix>(function), {input}, ink, false});
    }
    return ink;
}

} // namespace

Shared<Filter> read_filter(const Element& element, const Style& style, const Site& site, const Box2& ink) {
    Filter filter{.transform = site.transform};
    // A margin keeps the edge of a function's region off the soft edge of the ink.
    Box2 shown = ink.grown(Vec2{2 / site.detail});
    for (const FilterFunction& function :
         parse_filter_functions(style.filter, element.document->units(style.font_size))) {
        spend(element, 32);
        if (const auto* url = std::get_if<std::string_view>(&function)) {
            const Element* definition = find_element(*url, element);
            if (definition == nullptr || definition->name != "filter") {
                continue;
            }
            shown = add_filter_element(*definition, site, filter.steps);
        } else if (!shown.empty()) {
            shown = add_function(function, style, shown, filter.steps);
        }
        if (shown.empty()) {
            return {};
        }
        filter.region.include(shown);
    }
    return filter.steps.empty() ? Shared<Filter>{} : share(std::move(filter));
}

} // namespace curvet::svg
