#include "curvet/validate/validate.hpp"

#include "curvet/reference/render.hpp"
#include "curvet/validate/picture_errors.hpp"
#include "curvet/validate/vertex_errors.hpp"

#include <fmt/format.h>

namespace curvet {
namespace {

Status status_of(bool passed) { return passed ? Status::pass : Status::fail; }

Check check_picture(std::string name, const Image& picture, const Image& truth) {
    const PictureErrors errors = compare(picture, truth);
    std::string detail = fmt::format("{} wrong pixels, worst error {:.3f}, mean {:.4f} over {} edge pixels",
                                     errors.wrong_pixels, errors.worst, errors.mean_edge_error, errors.edge_pixels);
    if (errors.wrong_pixels > 0) {
        detail += fmt::format("; the first is at {}, {}", errors.first_wrong.x, errors.first_wrong.y);
    }
    return {std::move(name), status_of(errors.acceptable()), detail};
}

/// Black on nothing, so that faint colours cannot hide an error in coverage.
Scene at_full_contrast(Scene scene) {
    scene.background = transparent;
    for (Shape& shape : scene.shapes) {
        shape.color = black;
    }
    return scene;
}

Check check_vertices(Drawing& drawing, const Scene& scene, const Viewport& viewport) {
    VertexErrors all;
    for_each_tile(viewport, max_tile_side, [&](const Viewport& tile, glm::ivec2 /*corner*/) {
        const VertexErrors errors = compare(drawing.capture(tile), scene, tile);
        const std::size_t steps = all.steps + errors.steps;
        all = errors.worst > all.worst ? errors : all;
        all.steps = steps;
    });
    if (all.steps == 0 && all.acceptable()) {
        return {"vertices", Status::skip, "no centre line is tessellated in this view"};
    }
    const std::string detail = fmt::format("{} steps, worst error {:.4f} px", all.steps, all.worst);
    return {"vertices", status_of(all.acceptable()), all.acceptable() ? detail : detail + " at " + all.worst_at};
}

} // namespace

std::vector<Check> validate(Renderer& renderer, const Scene& scene, const Viewport& viewport) {
    Drawing drawing{renderer, scene};
    const Check vertices =
        renderer.device().can_capture
            ? check_vertices(drawing, scene, viewport)
            : Check{"vertices", Status::skip, "the device cannot store from its tessellation stages"};
    const Check picture = check_picture("picture", drawing.render(viewport), reference::render(scene, viewport));
    const Scene bare = at_full_contrast(scene);
    return {picture, check_picture("coverage", renderer.render(bare, viewport), reference::render(bare, viewport)),
            vertices};
}

} // namespace curvet
