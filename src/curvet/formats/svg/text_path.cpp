#include "curvet/formats/svg/text_path.hpp"

#include "curvet/formats/svg/document.hpp"
#include "curvet/formats/text.hpp"

#include <algorithm>

namespace curvet::svg {

TextPath::TextPath(const Element& element, const Style& style, Vec2 viewport, ShapeReader& shapes) {
    const Element* target = element.attribute("path") ? &element : find_element(element.href(), element);
    if (target == nullptr || (target != &element && !is_shape(target->name))) {
        return;
    }
    Style shape = target == &element ? Style{} : style_of(*target);
    shape.path_data = target == &element ? element.value("path") : shape.path_data;
    const Affine transform = shape.transform_in({Vec2{0.0}, viewport});
    const OutlineOptions options{1e-5 * style.font_size};
    std::vector<Path3> paths = shapes.read(*target, shape, viewport, options, true).outline.subpaths;
    const bool backwards = element.value("side") == "right";
    if (backwards) {
        std::ranges::reverse(paths);
    }
    for (const Path3& path : paths) {
        std::vector<Vec2> points = plan(path).mapped(transform).control_points();
        spend(element, 4 * points.size());
        if (backwards) {
            std::ranges::reverse(points);
        }
        if (std::ranges::any_of(points, [&](Vec2 point) { return point != points.front(); })) {
            starts_.push_back(starts_.back() + subpaths_.emplace_back(Path2{points}).length());
        }
    }
    const Length offset =
        parse_length(element.value("startOffset"), element.document->units(style.font_size)).value_or(Length{});
    const double claimed = parse_number(target->value("pathLength")).value_or(0);
    offset_ = claimed > 0 ? offset.of(claimed) * starts_.back() / claimed : offset.of(starts_.back());
}

std::optional<Affine> TextPath::bend_at(double distance) const {
    const double along = offset_ + distance;
    if (subpaths_.empty() || !(along >= 0 && along <= starts_.back())) {
        return {};
    }
    const auto start = std::upper_bound(starts_.begin(), starts_.end() - 1, along) - 1;
    return subpaths_[static_cast<std::size_t>(start - starts_.begin())].bend_at(along - *start) *
           Affine::translate({offset_ - *start, 0});
}

} // namespace curvet::svg
