#pragma once

#include "curvet/gpu/renderer.hpp"
#include "curvet/viewer/sketch.hpp"
#include "curvet/viewer/stage.hpp"

#include <future>
#include <thread>

namespace curvet::viewer {

/// What is asked about one picture.
struct Inquiry {
    std::size_t revision = 0;
    Viewport viewport{};
    bool triangles = false;
    bool difference = false;

    bool operator==(const Inquiry& other) const {
        return revision == other.revision && viewport == other.viewport && triangles == other.triangles &&
               difference == other.difference;
    }
};

struct Inspection {
    Inquiry inquiry;
    std::vector<CapturedVertex> vertices{}; ///< Four for each step, whose rectangle is two triangles.
    Shared<Image> difference{};             ///< Red where the GPU and the reference disagree.
    double worst_difference = 0;            ///< As a share of full contrast.
    double mean_edge_difference = 0;
    std::string error{};

    [[nodiscard]] std::size_t triangle_count() const { return vertices.size() / 2; }
    [[nodiscard]] std::uint32_t highest_level() const;

    void draw_triangles(Sketch& sketch) const;
    void draw_difference(Sketch& sketch) const;
};

/// Asks a device of its own for a picture's vertices and pixels, on another thread, so that the window never waits.
class Inspector {
public:
    /// `on_done` is called on that thread.
    Inspector(RendererOptions options, std::function<void()> on_done)
        : options_(std::move(options)), on_done_(std::move(on_done)) {}

    /// The answer, if it is there. Otherwise ask again after the next call of `on_done`.
    [[nodiscard]] const Inspection* inspect(const Stage& stage, const Inquiry& inquiry);

private:
    [[nodiscard]] Inspection examine(const Scene& scene, const Inquiry& inquiry);

    RendererOptions options_;
    std::function<void()> on_done_;
    std::optional<Renderer> renderer_;
    std::optional<Inspection> latest_;
    std::future<Inspection> pending_;
    std::jthread worker_; ///< Last, so that it ends before what it uses goes.
};

} // namespace curvet::viewer
