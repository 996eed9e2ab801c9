#include "peer.hpp"
#include "steps.hpp"

#include <cairo.h>

#include <memory>

namespace curvet::bench {
namespace {

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Pen {
    cairo_t* cairo;

    void move(Vec2 to) const { cairo_move_to(cairo, to.x, to.y); }
    void line(Vec2 to) const { cairo_line_to(cairo, to.x, to.y); }
    void parabola(Vec2 from, Vec2 a, Vec2 to) const { curve(lerp(from, a, 2.0 / 3), lerp(to, a, 2.0 / 3), to); }
    void curve(Vec2 a, Vec2 b, Vec2 to) const { cairo_curve_to(cairo, a.x, a.y, b.x, b.y, to.x, to.y); }
    void close() const { cairo_close_path(cairo); }
};

void set_transform(cairo_t* cairo, const Affine& transform) {
    const auto [a, b, c, d, e, f] = transform.coefficients();
    const cairo_matrix_t matrix{a, b, c, d, e, f};
    cairo_set_matrix(cairo, &matrix);
}

Owned<cairo_pattern_t> pattern_of(Color color) {
    const glm::dvec4 channels = color.straight();
    return {cairo_pattern_create_rgba(channels.r, channels.g, channels.b, channels.a), cairo_pattern_destroy};
}

Owned<cairo_pattern_t> pattern_of(const Gradient& gradient) {
    const Vec2 from = gradient.from.centre;
    const Vec2 to = gradient.to.centre;
    Owned<cairo_pattern_t> pattern{gradient.radial ? cairo_pattern_create_radial(from.x, from.y, gradient.from.radius,
                                                                                 to.x, to.y, gradient.to.radius)
                                                   : cairo_pattern_create_linear(from.x, from.y, to.x, to.y),
                                   cairo_pattern_destroy};
    for (const Stop& stop : gradient.ramp.stops) {
        const glm::dvec4 channels = stop.color.straight();
        cairo_pattern_add_color_stop_rgba(pattern.get(), stop.offset, channels.r, channels.g, channels.b, channels.a);
    }
    constexpr std::array extends{CAIRO_EXTEND_PAD, CAIRO_EXTEND_REFLECT, CAIRO_EXTEND_REPEAT};
    cairo_pattern_set_extend(pattern.get(), extends.at(static_cast<std::size_t>(gradient.ramp.spread)));
    return pattern;
}

class Prepared {
public:
    /// Cairo rounds a path to 1/256 of a pixel as it is built, so that is done at the scale that it is seen at.
    Prepared(cairo_t* cairo, const Step& step, const Affine& view)
        : step_(&step), pattern_(step.gradient ? pattern_of(*step.gradient) : pattern_of(step.color)) {
        set_transform(cairo, view * step.transform);
        step.trace(Pen{cairo});
        path_.reset(cairo_copy_path(cairo));
        cairo_new_path(cairo);
    }

    void draw(cairo_t* cairo, const Affine& view) const {
        switch (step_->verb) {
        case Verb::fill:
            load(cairo, view);
            cairo_fill(cairo);
            break;
        case Verb::stroke:
            load(cairo, view);
            stroke(cairo, step_->stroke);
            break;
        case Verb::clip:
            cairo_save(cairo);
            load(cairo, view);
            cairo_clip(cairo);
            break;
        case Verb::unclip:
            cairo_restore(cairo);
            break;
        case Verb::begin_layer:
            begin_layer(cairo, step_->layer_pixels(view));
            break;
        case Verb::end_layer:
            cairo_pop_group_to_source(cairo);
            cairo_paint_with_alpha(cairo, static_cast<double>(step_->color.a));
            cairo_restore(cairo);
            break;
        }
    }

private:
    // Cairo numbers its fill rules, caps and joins as curvet does.
    void load(cairo_t* cairo, const Affine& view) const {
        set_transform(cairo, view * step_->transform);
        cairo_set_source(cairo, pattern_.get());
        cairo_set_fill_rule(cairo, static_cast<cairo_fill_rule_t>(step_->rule));
        cairo_append_path(cairo, path_.get());
    }

    static void begin_layer(cairo_t* cairo, const Box2& pixels) {
        cairo_save(cairo);
        cairo_identity_matrix(cairo);
        cairo_rectangle(cairo, pixels.min.x, pixels.min.y, pixels.size().x, pixels.size().y);
        cairo_clip(cairo);
        cairo_push_group(cairo);
    }

    static void stroke(cairo_t* cairo, const Stroke& style) {
        cairo_set_line_width(cairo, style.max_width());
        cairo_set_line_cap(cairo, static_cast<cairo_line_cap_t>(style.cap));
        cairo_set_line_join(cairo, static_cast<cairo_line_join_t>(style.join));
        cairo_set_miter_limit(cairo, style.miter_limit);
        const std::vector<double> dash = style.dash_pattern();
        cairo_set_dash(cairo, dash.data(), static_cast<int>(dash.size()), style.dash_offset);
        cairo_stroke(cairo);
    }

    const Step* step_;
    Owned<cairo_pattern_t> pattern_;
    Owned<cairo_path_t> path_{nullptr, cairo_path_destroy};
};

} // namespace

Measurement measure_cairo(const Scene& scene, int frames) {
    const Viewport viewport = viewport_of(scene);
    Image picture{viewport.size};
    const Owned<cairo_surface_t> surface{cairo_image_surface_create_for_data(&picture.at(0, 0).r, CAIRO_FORMAT_ARGB32,
                                                                             viewport.size.x, viewport.size.y,
                                                                             4 * viewport.size.x),
                                         cairo_surface_destroy};
    const Owned<cairo_t> context{cairo_create(surface.get()), cairo_destroy};
    cairo_t* cairo = context.get();
    const std::vector<Step> steps = steps_of(scene);
    std::vector<Prepared> prepared;
    prepared.reserve(steps.size());
    for (const Step& step : steps) {
        prepared.emplace_back(cairo, step, viewport.transform);
    }

    const FrameTimes times = time_frames(viewport, frames, [&](const Viewport& view) {
        cairo_set_source(cairo, pattern_of(scene.background).get());
        cairo_paint(cairo);
        for (const Prepared& step : prepared) {
            step.draw(cairo, view.transform);
        }
        cairo_surface_flush(surface.get());
    });
    for (int y = 0; y < viewport.size.y; ++y) {
        for (int x = 0; x < viewport.size.x; ++x) {
            std::swap(picture.at(x, y).r, picture.at(x, y).b);
        }
    }
    return {times, picture, std::string{"Cairo "} + cairo_version_string() + ", one CPU thread"};
}

} // namespace curvet::bench
