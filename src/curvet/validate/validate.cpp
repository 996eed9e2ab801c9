#include "curvet/validate/validate.hpp"

#include "curvet/reference/render.hpp"
#include "curvet/validate/full_contrast.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "curvet/validate/vertex_errors.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

constexpr int largest_figure = 512;

/// The pictures and their difference, cut down to the part around the worst pixel.
std::vector<Figure> figures_of(const Image& picture, const Image& truth, glm::ivec2 worst) {
    const glm::ivec2 size = glm::min(truth.size(), largest_figure);
    const glm::ivec2 corner = glm::clamp(worst - size / 2, glm::ivec2{0}, truth.size() - size);
    const std::string part = size == truth.size() ? "" : fmt::format(", from pixel {}, {}", corner.x, corner.y);
    std::vector<Figure> figures{{"GPU" + part, Image{size}},
                                {"Reference" + part, Image{size}},
                                {fmt::format("Difference; full red is {}", max_flat_error), Image{size}}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Rgba8 drawn = figures[0].image.at(x, y) = picture.at(corner.x + x, corner.y + y);
            const Rgba8 expected = figures[1].image.at(x, y) = truth.at(corner.x + x, corner.y + y);
            const double paleness = 255 * std::max(1 - pixel_error(drawn, expected) / max_flat_error, 0.0);
            figures[2].image.at(x, y) = Rgba8{255, paleness, paleness, 255};
        }
    }
    return figures;
}

void check_picture(std::string name, const Image& picture, const Scene& scene, const Viewport& viewport,
                   Subject& subject) {
    const Image truth = reference::render(scene, viewport);
    const PictureErrors errors = compare(picture, truth);
    std::string detail = fmt::format("{} wrong pixels, worst error {:.3f}, mean {:.4f} over {} edge pixels",
                                     errors.wrong_pixels, errors.worst, errors.mean_edge_error, errors.edge_pixels);
    if (!errors.acceptable() && !scene.ribbons.empty()) {
        // The nearest path is likely to be a label, and blameless.
        detail = fmt::format("by pixel {}, {}: {}", errors.worst_pixel.x, errors.worst_pixel.y, detail);
    } else if (!errors.acceptable() && !scene.shapes.empty()) {
        detail = fmt::format("{}, by pixel {}, {}: {}",
                             describe(nearest_place(scene, viewport, Vec2{errors.worst_pixel} + 0.5)),
                             errors.worst_pixel.x, errors.worst_pixel.y, detail);
    }
    // The figures are of the first picture, or of the first that fails.
    const auto is_failed_picture = [](const Check& check) {
        return check.name == "picture" && check.status == Status::fail;
    };
    if (subject.figures.empty() || (!errors.acceptable() && std::ranges::none_of(subject.checks, is_failed_picture))) {
        subject.figures = figures_of(picture, truth, errors.worst_pixel);
        subject.plots.push_back(
            {"Worst error of the " + name, "column", {0, viewport.size.x}, errors.worst_by_column, max_error});
    }
    subject.severity =
        std::max({subject.severity, errors.worst / max_error, errors.mean_edge_error / max_mean_edge_error});
    subject.checks.push_back({std::move(name), status_of(errors.acceptable()), detail});
}

} // namespace

Subject validate(Renderer& renderer, std::string name, const Scene& scene, const Viewport& viewport) {
    Subject subject{std::move(name)};
    Drawing drawing{renderer, scene};
    if (renderer.device().capture_routes.empty()) {
        subject.checks.push_back({"capture", Status::skip, "the device has no way to capture vertices"});
    } else {
        VertexErrors errors{scene};
        for_each_tile(viewport, max_tile_side, [&](const Viewport& tile, glm::ivec2 /*corner*/) {
            errors.measure(drawing.capture(tile), tile);
        });
        errors.add_to(subject);
    }
    check_picture("picture", drawing.render(viewport), scene, viewport, subject);
    const Scene bare = at_full_contrast(scene);
    check_picture("coverage", renderer.render(bare, viewport), bare, viewport, subject);
    return subject;
}

} // namespace curvet
