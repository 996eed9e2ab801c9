#include "curvet/reference/render.hpp"

#include "curvet/reference/scan.hpp"
#include "curvet/reference/stroker.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace curvet::reference {
namespace {

/// The leading shapes that are worth outlining together: enough to share out, few enough to keep memory small.
std::span<const Shape> next_batch(std::span<const Shape> shapes) {
    constexpr std::size_t batch_segments = 4096;
    std::size_t count = 0;
    for (std::size_t segments = 0; count < shapes.size() && segments < batch_segments; ++count) {
        for (const Path3& path : shapes[count].subpaths) {
            segments += path.segment_count();
        }
    }
    return shapes.first(count);
}

} // namespace

Image render(const Scene& scene, const Viewport& viewport) {
    check(scene);
    check(viewport);
    check_widths(scene.shapes, viewport);
    const auto width = static_cast<std::size_t>(viewport.size.x);
    std::vector<glm::vec4> canvas(width * static_cast<std::size_t>(viewport.size.y), scene.background.premultiplied());
    const std::size_t band_size = width * Outline::band_height;

    for (std::span<const Shape> waiting = scene.shapes; !waiting.empty();) {
        const std::span<const Shape> batch = next_batch(waiting);
        waiting = waiting.subspan(batch.size());
        std::vector<Outline> outlines(batch.size(), Outline{viewport.size});
        parallel_for(batch.size(), [&](std::size_t i) { outlines[i] = stroke_outline(batch[i], viewport); });
        parallel_for((canvas.size() + band_size - 1) / band_size, [&](std::size_t band) {
            const std::span<glm::vec4> rest = std::span{canvas}.subspan(band * band_size);
            BandScanner scanner{band, rest.first(std::min(band_size, rest.size())), width};
            for (Outline& outline : outlines) {
                scanner.paint(outline);
            }
        });
    }

    Image image{viewport.size};
    auto pixel = canvas.begin();
    for (int y = 0; y < viewport.size.y; ++y) {
        for (int x = 0; x < viewport.size.x; ++x) {
            image.at(x, y) = unpremultiplied(glm::max(*pixel++ * 255.0F, 0.0F));
        }
    }
    return image;
}

} // namespace curvet::reference
