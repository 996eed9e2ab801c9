#include "peer.hpp"

#include <cairo.h>

#include <memory>

namespace curvet::bench {
namespace {

using CairoPath = std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)>;

CairoPath build_path(cairo_t* cairo, const Path3& path) {
    cairo_new_path(cairo);
    cairo_move_to(cairo, path.control_points().front().x, path.control_points().front().y);
    for (std::size_t i = 0; i < path.segment_count(); ++i) {
        const auto [start, a, b, end] = path.segment(i).points;
        cairo_curve_to(cairo, a.x, a.y, b.x, b.y, end.x, end.y);
    }
    return {cairo_copy_path(cairo), cairo_path_destroy};
}

void set_color(cairo_t* cairo, Color color) {
    const glm::dvec4 channels = color.straight();
    cairo_set_source_rgba(cairo, channels.r, channels.g, channels.b, channels.a);
}

} // namespace

Measurement measure_cairo(const Scene& scene, int frames) {
    const Viewport viewport = viewport_of(scene);
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface{
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, viewport.size.x, viewport.size.y), cairo_surface_destroy};
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context{cairo_create(surface.get()), cairo_destroy};
    cairo_t* cairo = context.get();
    std::vector<CairoPath> paths;
    paths.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) {
        paths.push_back(build_path(cairo, shape.subpaths.front()));
    }
    cairo_new_path(cairo);

    const FrameTimes times = time_frames(viewport, frames, [&](const Viewport& view) {
        set_color(cairo, scene.background);
        cairo_paint(cairo);
        const auto [a, b, c, d, e, f] = view.transform.coefficients();
        const cairo_matrix_t matrix{a, b, c, d, e, f};
        cairo_set_matrix(cairo, &matrix);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            const Stroke& stroke = scene.shapes[i].stroke;
            set_color(cairo, scene.shapes[i].color.values().front());
            cairo_set_line_width(cairo, stroke.max_width());
            // Cairo numbers its caps and joins as curvet does.
            cairo_set_line_cap(cairo, static_cast<cairo_line_cap_t>(stroke.cap));
            cairo_set_line_join(cairo, static_cast<cairo_line_join_t>(stroke.join));
            cairo_append_path(cairo, paths[i].get());
            cairo_stroke(cairo);
        }
        cairo_surface_flush(surface.get());
    });
    const auto size = static_cast<std::size_t>(cairo_image_surface_get_stride(surface.get())) *
                      static_cast<std::size_t>(viewport.size.y);
    return {times, brightness({cairo_image_surface_get_data(surface.get()), size}),
            std::string{"Cairo "} + cairo_version_string() + ", one CPU thread"};
}

} // namespace curvet::bench
