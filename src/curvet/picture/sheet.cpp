#include "curvet/picture/sheet.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

constexpr double margin = 12;
constexpr double padding = 14;

} // namespace

double Sheet::unit_for(Vec2 picture_size) {
    // Letters stay legible on small pictures for as long as the keys fit side by side.
    const double legible = std::max(std::sqrt(picture_size.x * picture_size.y) / 1250, 0.8);
    return std::min({legible, picture_size.x / 720, picture_size.y / 300});
}

Sheet::Sheet(Vec2 picture_size, const Affine& to_scene, FontLibrary& fonts)
    : unit_(unit_for(picture_size)), size_(picture_size / unit_), transform_(to_scene * Affine::scale(unit_)),
      fonts_(fonts) {}

double Sheet::text(std::string_view words, Vec2 baseline, Align align, double size, Color color) {
    const TextBlock block = layout_text(words, {.style = {.size = size}, .align = align, .position = baseline}, fonts_);
    Shape look = filled_text({.color = color});
    look.transform = transform_;
    append(art_, draw_glyphs(block.glyphs, look));
    return block.box.empty() ? 0 : block.box.size().x;
}

void Sheet::line(const std::vector<Vec2>& points, Stroke stroke, Color color) {
    art_.shapes.push_back({{polyline(points).mapped(to_3d<Vec2>)}, std::move(stroke), color, transform_});
}

void Sheet::fill(const std::vector<Vec2>& corners, Color color) {
    art_.shapes.emplace_back(filled(polyline(corners, true), {.color = color})).transform = transform_;
}

void Sheet::plate(const Box2& box, std::size_t first) {
    Shape shape = filled(rectangle(box), {.color = {1, 1, 1, 0.88F}});
    shape.transform = transform_;
    art_.shapes.insert(art_.shapes.begin() + static_cast<std::ptrdiff_t>(first), std::move(shape));
    for (Group& group : art_.groups) {
        group.first += group.first >= first ? 1 : 0;
    }
}

void Sheet::scale_bar(double pixels_per_metre) {
    const double metres = round_number_above(90 * unit_ / pixels_per_metre);
    const double length = metres * pixels_per_metre / unit_;
    const std::size_t first = art_.shapes.size();
    const double base = size_.y - margin - padding;
    const double arrow = margin + padding + 7;
    fill({{arrow, base - 34}, {arrow + 7, base - 16}, {arrow, base - 20}, {arrow - 7, base - 16}}, ink);
    text("N", {arrow, base + 1}, Align::center);
    const double left = arrow + 28;
    line({{left, base - 9}, {left, base - 1}, {left + length, base - 1}, {left + length, base - 9}}, {.width = 2.0});
    text(metres < 1000 ? fmt::format("{:g} m", metres) : fmt::format("{:g} km", metres / 1000),
         {left + length / 2, base - 12}, Align::center);
    plate({{margin, size_.y - footer + 6}, {left + length + padding, size_.y - margin}}, first);
}

void Sheet::note(std::string_view words) {
    const std::size_t first = art_.shapes.size();
    const double width = text(words, {margin + padding, size_.y - margin - 12});
    plate({{margin, size_.y - margin - 34}, {margin + 2 * padding + width, size_.y - margin}}, first);
}

void Sheet::legend(const ColorScale& scale) {
    constexpr double length = 330;
    const std::size_t first = art_.shapes.size();
    const double right = size_.x - margin - 2 * padding;
    const double left = right - length;
    const double top = size_.y - footer + 6;
    text(scale.title(), {left + length / 2, top + 18}, Align::center, 14);
    line({{left, top + 30}, {right, top + 30}}, {.width = 11.0});
    art_.shapes.back().color = {scale.at(0), scale.at(0.25), scale.at(0.5), scale.at(0.75), scale.at(1)};
    for (const auto& [share, label] : scale.ticks()) {
        const double x = left + share * length;
        line({{x, top + 35}, {x, top + 40}}, {});
        text(label, {x, top + 52}, Align::center, 12);
    }
    plate({{left - 2 * padding, top}, size_ - margin}, first);
}

void Sheet::key(std::span<const std::pair<std::string, Color>> entries) {
    const std::size_t first = art_.shapes.size();
    const double left = margin + padding;
    double width = 0;
    double y = margin;
    for (const auto& [name, color] : entries) {
        y += 22;
        line({{left, y - 5}, {left + 24, y - 5}}, {.width = 5.0}, color);
        width = std::max(width, text(name, {left + 34, y}));
    }
    plate({Vec2{margin}, {left + 34 + width + padding, y + 12}}, first);
}

} // namespace curvet
