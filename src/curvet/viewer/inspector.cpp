#include "curvet/viewer/inspector.hpp"

#include "curvet/gpu/interface.hpp"
#include "curvet/reference/render.hpp"
#include "curvet/validate/picture_errors.hpp"

namespace curvet::viewer {
namespace {

/// As shaders/stroke.tesc sets it.
std::uint32_t level_of(const CapturedVertex& vertex) {
    return vertex.steps == 1 ? 1 : vertex.steps * gpu::columns_per_step - 1;
}

/// The picture is veiled, and an eighth of full contrast is already full red.
Image heat_map(const Image& picture, const Image& truth) {
    Image heat{picture.size()};
    for (int y = 0; y < picture.size().y; ++y) {
        for (int x = 0; x < picture.size().x; ++x) {
            const double share = std::min(8 * pixel_error(picture.at(x, y), truth.at(x, y)), 1.0);
            heat.at(x, y) = Rgba8{lerp(glm::dvec4{255, 255, 255, 225}, {220, 0, 40, 255}, share)};
        }
    }
    return heat;
}

} // namespace

std::uint32_t Inspection::highest_level() const {
    return vertices.empty() ? 0 : level_of(std::ranges::max(vertices, {}, &CapturedVertex::steps));
}

void Inspection::draw_triangles(Sketch& sketch) const {
    constexpr std::array colors{ink::green, ink::orange, ink::red, ink::violet};
    constexpr std::size_t most_vertices = 80'000;
    constexpr std::size_t most_labelled = 2000;
    if (vertices.size() > most_vertices) {
        sketch.remark("Zoom in to see the triangles");
        return;
    }
    for (std::size_t first = 0; first + 3 < vertices.size(); first += 4) {
        const CapturedVertex& vertex = vertices[first];
        const auto corner = [&](std::size_t index) { return Vec2{vertices[first + index].position}; };
        const Color color = colors[std::min<std::size_t>((vertex.steps + 1) / 3, colors.size() - 1)];
        sketch.line_in_pixels({color}, {corner(1), corner(0), corner(2), corner(1), corner(3), corner(2)});
        if (vertex.steps > 1 && vertex.step == vertex.steps / 2 && vertices.size() < most_labelled) {
            sketch.labels.push_back({corner(0), std::to_string(level_of(vertex)), color});
        }
    }
}

void Inspection::draw_difference(Sketch& sketch) const {
    if (difference) {
        sketch.scene.fill(rectangle({Vec2{0.0}, Vec2{difference->size()}}),
                          {.paint = share(Paint{Bitmap{.image = difference, .smooth = false}})});
    }
}

Inspection Inspector::examine(const Scene& scene, const Inquiry& inquiry) {
    Inspection found{inquiry};
    try {
        Drawing drawing{renderer_ ? *renderer_ : renderer_.emplace(options_), scene};
        if (inquiry.difference) {
            const Image picture = drawing.render(inquiry.viewport);
            const Image truth = reference::render(scene, inquiry.viewport);
            const PictureErrors errors = compare(picture, truth);
            found.difference = share(heat_map(picture, truth));
            found.worst_difference = errors.worst;
            found.mean_edge_difference = errors.mean_edge_error;
        }
        if (inquiry.triangles) {
            found.vertices = drawing.capture(inquiry.viewport).vertices;
        }
    } catch (const std::exception& failure) {
        found.error = failure.what();
    }
    return found;
}

const Inspection* Inspector::inspect(const Stage& stage, const Inquiry& inquiry) {
    if (pending_.valid() && pending_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        latest_ = pending_.get();
    }
    if (latest_ && latest_->inquiry == inquiry) {
        return &*latest_;
    }
    if (!pending_.valid()) {
        std::promise<Inspection> promise;
        pending_ = promise.get_future();
        worker_ = std::jthread{[this, scene = stage.whole(), inquiry, answer = std::move(promise)]() mutable {
            answer.set_value(examine(scene, inquiry));
            on_done_();
        }};
    }
    return nullptr;
}

} // namespace curvet::viewer
