#include "curvet/formats/svg/filter_functions.hpp"

#include "curvet/formats/svg/color_matrices.hpp"
#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/text.hpp"

namespace curvet::svg {
namespace {

std::optional<double> fixed_length(std::string_view text, const Units& units) {
    const std::optional<Length> length = parse_length(text, units);
    return length && length->share == 0 ? std::optional{length->fixed} : std::nullopt;
}

std::optional<FilterFunction> parse_shadow(std::string_view arguments, const Units& units) {
    std::vector<std::string_view> words = split_words(arguments);
    if (words.size() < 2 || find_outside(arguments, ",") < arguments.size()) {
        return {};
    }
    DropShadow shadow;
    for (const auto word : {words.begin(), words.end() - 1}) {
        if (const std::optional<ColorValue> color = parse_color_value(*word)) {
            shadow.color = *color;
            words.erase(word);
            break;
        }
    }
    std::array<double, 3> lengths{};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::optional<double> length = fixed_length(words[i], units);
        if (!length || i == lengths.size()) {
            return {};
        }
        lengths.at(i) = *length;
    }
    shadow.offset = {{lengths[0], lengths[1]}};
    shadow.blur = {Vec2{lengths[2]}};
    return words.size() >= 2 && lengths[2] >= 0 ? std::optional{shadow} : std::nullopt;
}

std::optional<FilterFunction> color_function(std::string_view name, double amount) {
    const double share = std::min(amount, 1.0);
    const auto on_rgb = [](double slope, double intercept) {
        return per_channel(glm::vec4{Vec3{slope}, 1}, glm::vec4{Vec3{intercept}, 0});
    };
    const auto functions = std::to_array<std::pair<std::string_view, ColorMatrix>>({
        {"brightness", on_rgb(amount, 0)},
        {"contrast", on_rgb(amount, (1 - amount) / 2)},
        {"grayscale", saturate(1 - share)},
        {"invert", on_rgb(1 - 2 * share, share)},
        {"opacity", per_channel({1, 1, 1, share})},
        {"saturate", saturate(amount)},
        {"sepia", sepia(share)},
    });
    const auto* found = std::ranges::find(functions, name, &std::pair<std::string_view, ColorMatrix>::first);
    return found != functions.end() && amount >= 0 ? std::optional{found->second} : std::nullopt;
}

std::optional<FilterFunction> parse_function(const Call& call, const Units& units) {
    const std::string name = lower_case(call.name);
    const auto argument_or = [&](std::string_view otherwise) {
        return call.arguments.empty() ? otherwise : call.arguments;
    };
    if (name == "url") {
        return unquoted(call.arguments);
    }
    if (name == "drop-shadow") {
        return parse_shadow(call.arguments, units);
    }
    if (name == "blur") {
        const double deviation = fixed_length(argument_or("0"), units).value_or(-1);
        return deviation >= 0 ? std::optional{Blur{Vec2{deviation}}} : std::nullopt;
    }
    if (name == "hue-rotate") {
        const std::optional<double> degrees = parse_degrees(argument_or("0"));
        const bool lacks_unit = parse_number(call.arguments).value_or(0) != 0;
        return degrees && !lacks_unit ? std::optional{hue_rotate(*degrees)} : std::nullopt;
    }
    return color_function(name, parse_fraction(argument_or("1")).value_or(-1));
}

} // namespace

std::vector<FilterFunction> parse_filter_functions(std::string_view text, const Units& units) {
    std::vector<FilterFunction> functions;
    while (!text.empty()) {
        const std::optional<Call> call = take_call(text);
        const std::optional<FilterFunction> function = call ? parse_function(*call, units) : std::nullopt;
        if (!function) {
            return {};
        }
        functions.push_back(*function);
    }
    return functions;
}

} // namespace curvet::svg
