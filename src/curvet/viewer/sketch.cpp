#include "curvet/viewer/sketch.hpp"

namespace curvet::viewer {

std::vector<Vec2> Sketch::project(std::span<const Vec3> points) const {
    std::vector<Vec2> pixels;
    for (const Vec3 point : points) {
        const std::optional<Vec2> pixel = view_->project(point);
        if (!pixel || !(std::abs(pixel->x) + std::abs(pixel->y) < max_magnitude)) {
            return {};
        }
        pixels.push_back(*pixel);
    }
    return pixels;
}

bool Sketch::overlaps_window(const std::vector<Vec2>& pixels) const {
    Box2 box;
    for (const Vec2 pixel : pixels) {
        box.include(pixel);
    }
    return box.overlaps(view_->area().grown(Vec2{16 * scale_}));
}

bool Sketch::shows(std::span<const Vec3> points) const { return overlaps_window(project(points)); }

void Sketch::line(const Pen& pen, const std::vector<Vec3>& points) { line_in_pixels(pen, project(points)); }

void Sketch::line_in_pixels(const Pen& pen, const std::vector<Vec2>& pixels) {
    if (!overlaps_window(pixels)) {
        return;
    }
    auto known = std::ranges::find(shapes_, pen, &std::pair<Pen, std::size_t>::first);
    if (known == shapes_.end()) {
        known = shapes_.emplace(known, pen, scene.shapes.size());
        scene.shapes.push_back(
            {.stroke = {.width = pen.width * scale_, .cap = pen.cap, .join = Join::round}, .color = pen.color});
    }
    scene.shapes[known->second].subpaths.push_back(polyline(pixels).mapped(to_3d<Vec2>));
}

void Sketch::arrow(const Pen& pen, Vec3 from, Vec3 to) {
    const std::vector<Vec2> ends = project(std::array{from, to});
    if (ends.empty() || ends[0] == ends[1]) {
        return;
    }
    const Vec2 back = glm::normalize(ends[0] - ends[1]) * (9 * scale_);
    const Vec2 side = perpendicular(back) * 0.45;
    line_in_pixels(pen, ends);
    line_in_pixels(pen, {ends[1] + back + side, ends[1], ends[1] + back - side});
}

void Sketch::area(Color color, const std::vector<Vec2>& pixels) {
    if (overlaps_window(pixels)) {
        scene.fill(polyline(pixels, true), {.color = color});
    }
}

void Sketch::label(Vec3 point, std::string text, Color color) {
    // More could not be read, and would only slow the window down.
    constexpr std::size_t most_labels = 300;
    if (const auto pixels = project(std::array{point}); overlaps_window(pixels) && labels.size() < most_labels) {
        labels.push_back({pixels.front() + Vec2{10 * scale_}, std::move(text), color});
    }
}

void Sketch::remark(std::string text) {
    labels.push_back({{view_->area().centre().x, view_->area().max.y - 30 * scale_}, std::move(text), ink::dark});
}

} // namespace curvet::viewer
