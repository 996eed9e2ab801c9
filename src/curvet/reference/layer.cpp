#include "curvet/reference/layer.hpp"

#include "curvet/scene/parallel.hpp"

#include <algorithm>

namespace curvet::reference {

Area Area::around(const Box2& box) {
    constexpr double furthest = 1 << 28;
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        return {};
    }
    return {glm::floor(glm::clamp(box.min, -furthest, furthest)), glm::ceil(glm::clamp(box.max, -furthest, furthest))};
}

Layer::Layer(const Area& area) : area_(area) {
    if (area.pixel_count() > max_picture_pixels) {
        throw InputError("its filters reach too far beyond the picture");
    }
    pixels_.resize(static_cast<std::size_t>(area.pixel_count()), glm::vec4{0});
}

void Layer::for_each_row(const Area& area, const std::function<void(int)>& task) {
    constexpr int pixels_per_share = 1 << 14;
    if (area.empty()) {
        return;
    }
    const int rows = pixels_per_share / area.size().x + 1;
    parallel_for(static_cast<std::size_t>((area.size().y + rows - 1) / rows), [&](std::size_t share) {
        const int first = area.min.y + static_cast<int>(share) * rows;
        for (int y = first; y < std::min(first + rows, area.max.y); ++y) {
            task(y);
        }
    });
}

} // namespace curvet::reference
