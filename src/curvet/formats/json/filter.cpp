#include "curvet/formats/json/filter.hpp"

#include "curvet/formats/json/values.hpp"

#include <cmath>

namespace curvet::json {
namespace {

using namespace std::string_view_literals;

Box2 read_region(const Node& object) {
    const auto read = [](const Node& node) {
        const auto [left, top, right, bottom] = read_numbers<double, 4>(node, "[left, top, right, bottom]");
        return Box2{{left, top}, {right, bottom}};
    };
    return read_or(object, "region", read, FilterStep{}.region);
}

Vec2 read_deviation(const Node& node) {
    const std::vector<double> values = read_one_or_more(node, read_length);
    node.expect(!node.value().is_array() || values.size() == 2, "a number or [x, y]");
    return {values.front(), values.back()};
}

/// For a shadow, its blur.
decltype(FilterStep::operation) read_operation(const Node& node, std::string_view type) {
    const auto allow = [&](std::initializer_list<std::string_view> own) {
        std::vector keys{"type"sv, "inputs"sv, "region"sv, "linear"sv};
        keys.insert(keys.end(), own);
        node.allow_keys(keys);
    };
    if (type == "offset") {
        allow({"shift"});
        return Offset{read_pair(node.at("shift"))};
    }
    if (type == "flood") {
        allow({"color"});
        return Flood{read_color(node.at("color"))};
    }
    if (type == "color-matrix") {
        allow({"values"});
        return ColorMatrix{read_numbers<float, 20>(node.at("values"), "20 numbers")};
    }
    if (type == "composite") {
        allow({"operator"});
        return read_choice<Composite>(node, "operator", composite_names);
    }
    if (type == "arithmetic") {
        allow({"k"});
        return Arithmetic{read_numbers<float, 4>(node.at("k"), "four numbers")};
    }
    if (type == "blend") {
        allow({"mode"});
        return read_choice<Blend>(node, "mode", blend_names);
    }
    if (type == "shadow") {
        allow({"deviation", "shift", "color"});
    } else {
        allow({"deviation"});
    }
    return Blur{read_deviation(node.at("deviation"))};
}

class StepReader {
public:
    /// Returns the number of the step's result.
    std::size_t add(const Node& node) {
        const std::string_view type = step_types.at(node.at("type").choice(step_types));
        FilterStep step{.operation = read_operation(node, type),
                        .region = read_region(node),
                        .linear = read_or(node, "linear", read_boolean, true)};
        step.inputs[0] = step.input_count() > 0 ? results_.back() : 0;
        if (const auto inputs = node.find("inputs")) {
            const std::vector given = inputs->list([&](const Node& input) { return read_input(input); });
            inputs->expect(given.size() == step.input_count(),
                           std::array{"no inputs"sv, "one input"sv, "two inputs"sv}.at(step.input_count()));
            std::ranges::copy(given, step.inputs.begin());
        }
        if (type == "shadow") {
            add_shadow(node, step);
        } else {
            steps.push_back(step);
        }
        return results_.emplace_back(steps.size());
    }

    std::vector<FilterStep> steps;

private:
    [[nodiscard]] std::size_t read_input(const Node& node) const {
        const double number = node.number(0, static_cast<double>(results_.size() - 1));
        node.expect(number == std::floor(number), "a whole number");
        return results_[static_cast<std::size_t>(number)];
    }

    void add_shadow(const Node& node, const FilterStep& blur) {
        const auto add_step = [&](auto operation, std::array<std::size_t, 2> inputs = {}) {
            steps.push_back({.operation = operation, .inputs = inputs, .linear = blur.linear});
            return steps.size();
        };
        const std::size_t blurred = add_step(blur.operation, blur.inputs);
        const std::size_t moved = add_step(Offset{read_or(node, "shift", read_pair, Vec2{0.0})}, {blurred});
        const std::size_t color = add_step(Flood{read_or(node, "color", read_color, black)});
        add_step(Composite::over, {blur.inputs[0], add_step(Composite::in, {color, moved})});
        steps.back().region = blur.region;
    }

    /// The file counts a shadow as one step.
    std::vector<std::size_t> results_{0};
};

std::vector<FilterStep> read_steps(const Node& node) {
    StepReader reader;
    node.expect(!node.list([&](const Node& step) { return reader.add(step); }).empty(), "at least one step");
    return std::move(reader.steps);
}

} // namespace

Filter read_filter(const Node& node) {
    if (node.value().is_array()) {
        return {read_steps(node), FilterStep{}.region};
    }
    node.allow_keys(std::array{"steps"sv, "region"sv, "transform"sv});
    return {read_steps(node.at("steps")), read_region(node), read_or(node, "transform", read_matrix)};
}

} // namespace curvet::json
