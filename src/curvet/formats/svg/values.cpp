#include "curvet/formats/svg/values.hpp"

#include "curvet/formats/text.hpp"
#include "curvet/scene/errors.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>

namespace curvet::svg {
namespace {

constexpr std::string_view separators = " \t\r\n,";

std::optional<Affine> transform_function(std::string_view name, const std::vector<double>& n) {
    const std::size_t count = n.size();
    if (name == "matrix" && count == 6) {
        return Affine::matrix({n[0], n[1], n[2], n[3], n[4], n[5]});
    }
    if (name == "translate" && (count == 1 || count == 2)) {
        return Affine::translate({n[0], count == 2 ? n[1] : 0});
    }
    if (name == "scale" && (count == 1 || count == 2)) {
        return Affine::scale({n[0], n.back()});
    }
    if (name == "rotate" && (count == 1 || count == 3)) {
        return Affine::rotate(glm::radians(n[0])).about(count == 3 ? Vec2{n[1], n[2]} : Vec2{0.0});
    }
    if ((name == "skewX" || name == "skewY") && count == 1) {
        const double slope = std::tan(glm::radians(n[0]));
        return Affine::matrix({1, name == "skewY" ? slope : 0, name == "skewX" ? slope : 0, 1, 0, 0});
    }
    return {};
}

} // namespace

bool Scanner::at_number() const {
    return !at_end() && std::string_view{"+-.0123456789"}.find(rest_.front()) != std::string_view::npos;
}

double Scanner::number() {
    const std::optional<double> value = take_number(rest_);
    if (!value) {
        fail("a number");
    }
    skip_separators();
    return *value;
}

Vec2 Scanner::point() {
    const double x = number();
    return {x, number()};
}

bool Scanner::flag() { return letter("01", "0 or 1") == '1'; }

char Scanner::letter(std::string_view allowed, std::string_view wanted) {
    if (at_end() || allowed.find(rest_.front()) == std::string_view::npos) {
        fail(wanted);
    }
    const char found = rest_.front();
    rest_.remove_prefix(1);
    skip_separators();
    return found;
}

void Scanner::skip_separators() { rest_.remove_prefix(std::min(rest_.find_first_not_of(separators), rest_.size())); }

void Scanner::fail(std::string_view wanted) const {
    throw InputError(fmt::format("expected {} at {}", wanted, at_end() ? "the end" : quote(rest_)));
}

double parse_length(std::string_view text, LengthBasis basis) {
    const std::array<std::pair<std::string_view, double>, 12> units{{{"", 1},
                                                                     {"px", 1},
                                                                     {"in", 96},
                                                                     {"cm", 96 / 2.54},
                                                                     {"mm", 96 / 25.4},
                                                                     {"q", 96 / 101.6},
                                                                     {"pt", 96.0 / 72},
                                                                     {"pc", 16},
                                                                     {"em", basis.font_size},
                                                                     {"ex", basis.font_size / 2},
                                                                     {"rem", LengthBasis{}.font_size},
                                                                     {"%", basis.whole / 100}}};
    std::string_view rest = trim(text);
    const std::optional<double> number = take_number(rest);
    const auto* unit = std::ranges::find(units, lower_case(rest), &std::pair<std::string_view, double>::first);
    if (!number || unit == units.end()) {
        throw InputError(fmt::format("{} is not a length", quote(text)));
    }
    return *number * unit->second;
}

std::vector<double> parse_lengths(std::string_view text, LengthBasis basis) {
    std::vector<double> lengths;
    while (!(text = trim(text, separators)).empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(separators));
        lengths.push_back(parse_length(word, basis));
        text.remove_prefix(word.size());
    }
    return lengths;
}

Affine parse_transform(std::string_view text) {
    Affine transform;
    while (!(text = trim(text, separators)).empty() && text != "none") {
        const std::string_view whole = text;
        const std::string_view name = trim(take_until(text, '('));
        const bool is_closed = text.find(')') != std::string_view::npos;
        std::vector<double> numbers;
        for (Scanner scanner{take_until(text, ')')}; !scanner.at_end();) {
            numbers.push_back(scanner.number());
        }
        const std::optional<Affine> step = transform_function(name, numbers);
        if (!step || !is_closed) {
            throw InputError(fmt::format("{} is not a transform", quote(whole)));
        }
        transform = transform * *step;
    }
    return transform;
}

Affine fit_view_box(Vec2 corner, Vec2 extent, Vec2 size, std::string_view preserve_aspect_ratio) {
    const auto says = [&](std::string_view word) { return preserve_aspect_ratio.find(word) != std::string_view::npos; };
    const auto alignment = [&](std::string_view low, std::string_view high) {
        return (says(high) ? 1.0 : 0.5) - (says(low) ? 0.5 : 0.0);
    };
    Vec2 scale = size / extent;
    if (!says("none")) {
        scale = Vec2{says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y)};
    }
    const Vec2 slack = (size - extent * scale) * Vec2{alignment("xMin", "xMax"), alignment("YMin", "YMax")};
    return Affine::translate(slack) * Affine::scale(scale) * Affine::translate(-corner);
}

} // namespace curvet::svg
