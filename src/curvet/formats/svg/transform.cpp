#include "curvet/formats/svg/transform.hpp"

#include "curvet/formats/svg/css_syntax.hpp"
#include "curvet/formats/text.hpp"

#include <glm/trigonometric.hpp>

namespace curvet::svg {
namespace {

Affine skew(double x, double y) { return Affine::matrix({1, std::tan(y), std::tan(x), 1, 0, 0}); }

/// Angles are in degrees.
std::optional<Affine> transform_function(std::string_view name, const std::vector<double>& n) {
    const std::size_t count = n.size();
    if (count == 0) {
        return {};
    }
    const double angle = glm::radians(n[0]);
    if (name == "matrix" && count == 6) {
        return Affine::matrix({n[0], n[1], n[2], n[3], n[4], n[5]});
    }
    if ((name == "translate" && count <= 2) || (name == "translate3d" && count == 3)) {
        return Affine::translate({n[0], count > 1 ? n[1] : 0});
    }
    if ((name == "scale" && count <= 2) || (name == "scale3d" && count == 3)) {
        return Affine::scale({n[0], n[count > 1 ? 1 : 0]});
    }
    if (name == "rotate" && count == 3) {
        return Affine::rotate(angle).about({n[1], n[2]});
    }
    if (name == "skew" && count == 2) {
        return skew(angle, glm::radians(n[1]));
    }
    const auto of_one = std::to_array<std::pair<std::string_view, Affine>>({
        {"rotate", Affine::rotate(angle)},
        {"rotatex", Affine::scale({1, std::cos(angle)})},
        {"rotatey", Affine::scale({std::cos(angle), 1})},
        {"rotatez", Affine::rotate(angle)},
        {"skew", skew(angle, 0)},
        {"skewx", skew(angle, 0)},
        {"skewy", skew(0, angle)},
        {"scalex", Affine::scale({n[0], 1})},
        {"scaley", Affine::scale({1, n[0]})},
        {"translatex", Affine::translate({n[0], 0})},
        {"translatey", Affine::translate({0, n[0]})},
        {"translatez", {}},
    });
    const auto* found = std::ranges::find(of_one, name, &std::pair<std::string_view, Affine>::first);
    return count == 1 && found != of_one.end() ? std::optional{found->second} : std::nullopt;
}

std::optional<Length> css_argument(std::string_view name, std::string_view word, const Units& units) {
    const bool is_angle = name.starts_with("rotate") || name.starts_with("skew");
    const bool is_shift = name.starts_with("translate");
    if ((is_angle || is_shift) && parse_number(word).value_or(0) != 0) {
        return {};
    }
    if (is_shift) {
        return parse_length(word, units);
    }
    const std::optional<double> number = is_angle ? parse_degrees(word) : parse_fraction(word);
    return number ? std::optional{Length{*number}} : std::nullopt;
}

std::optional<TransformList> parse_function(const Call& call, const Units& units, bool is_css) {
    const std::string name = lower_case(call.name);
    std::vector<double> numbers = is_css ? std::vector<double>{} : parse_numbers(call.arguments);
    std::vector<double> shares;
    if (numbers.empty()) {
        for (const std::string_view word : split_words(call.arguments)) {
            const std::optional<Length> argument = css_argument(name, word, units);
            if (!argument) {
                return {};
            }
            numbers.push_back(argument->fixed);
            shares.push_back(argument->share);
        }
    }
    const std::optional<Affine> fixed = transform_function(name, numbers);
    const Vec2 share = transform_function(name, shares).value_or(Affine{}).shift;
    return fixed ? std::optional{TransformList{*fixed, Affine::scale(share).linear}} : std::nullopt;
}

} // namespace

std::optional<TransformList> parse_transform(std::string_view text, const Units& units, bool is_css) {
    TransformList list;
    while (!text.empty() && !is_keyword(text, "none")) {
        const std::optional<Call> call = take_call(text);
        const std::optional<TransformList> step = call ? parse_function(*call, units, is_css) : std::nullopt;
        if (!step) {
            return {};
        }
        list = {list.fixed * step->fixed, list.shift_per_size + list.fixed.linear * step->shift_per_size};
    }
    return list;
}

std::optional<TransformOrigin> parse_transform_origin(std::string_view text, const Units& units) {
    std::vector<std::string_view> words = split_words(text);
    if (words.empty() || words.size() > 3) {
        return {};
    }
    words.resize(2, "center");
    if (is_any_keyword(words[0], {"top", "bottom"}) || is_any_keyword(words[1], {"left", "right"})) {
        std::swap(words[0], words[1]);
    }
    const auto along = [&](std::string_view word, const std::array<std::string_view, 3>& keywords) {
        const std::optional<int> halves = parse_keyword<int>(word, keywords);
        return halves ? Length{.share = *halves / 2.0} : parse_length(word, units);
    };
    const std::optional<Length> x = along(words[0], {"left", "center", "right"});
    const std::optional<Length> y = along(words[1], {"top", "center", "bottom"});
    return x && y ? std::optional{TransformOrigin{*x, *y}} : std::nullopt;
}

} // namespace curvet::svg
