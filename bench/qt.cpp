#include "peer.hpp"
#include "steps.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLPaintDevice>
#include <QOpenGLTextureBlitter>
#include <QPainter>
#include <QPainterPath>

#include <array>
#include <cstring>
#include <deque>
#include <stdexcept>

namespace curvet::bench {
namespace {

QOpenGLFunctions& gl() { return *QOpenGLContext::currentContext()->functions(); }

QPointF to_qt(Vec2 point) { return {point.x, point.y}; }
QColor to_qt(Color color) { return QColor::fromRgbF(color.r, color.g, color.b, color.a); }

QTransform to_qt(const Affine& transform) {
    const auto [a, b, c, d, e, f] = transform.coefficients();
    return {a, b, c, d, e, f};
}

QBrush to_qt(const Gradient& gradient) {
    const auto finish = [&](QGradient&& result) {
        constexpr std::array spreads{QGradient::PadSpread, QGradient::ReflectSpread, QGradient::RepeatSpread};
        result.setSpread(spreads.at(static_cast<std::size_t>(gradient.ramp.spread)));
        result.setInterpolationMode(QGradient::ComponentInterpolation);
        double offset = -1;
        for (const Stop& stop : gradient.ramp.stops) {
            // Of two stops at one offset, Qt would keep only the second.
            offset = std::min(std::max(stop.offset, offset + 1e-6), 1.0);
            result.setColorAt(offset, to_qt(stop.color));
        }
        return QBrush{result};
    };
    const auto& [radial, from, to, ramp] = gradient;
    return radial ? finish(QRadialGradient{to_qt(to.centre), to.radius, to_qt(from.centre), from.radius})
                  : finish(QLinearGradient{to_qt(from.centre), to_qt(to.centre)});
}

QPen to_qt(const Stroke& stroke, const QBrush& brush) {
    constexpr std::array caps{Qt::FlatCap, Qt::RoundCap, Qt::SquareCap};
    constexpr std::array joins{Qt::SvgMiterJoin, Qt::RoundJoin, Qt::BevelJoin};
    QPen pen{brush, stroke.max_width(), Qt::SolidLine, caps.at(static_cast<std::size_t>(stroke.cap)),
             joins.at(static_cast<std::size_t>(stroke.join))};
    pen.setMiterLimit(stroke.miter_limit);
    QList<qreal> dash;
    for (const double length : stroke.dash_pattern()) {
        dash.push_back(length / stroke.max_width());
    }
    if (!dash.empty()) {
        pen.setDashPattern(dash);
        pen.setDashOffset(stroke.dash_offset / stroke.max_width());
    }
    return pen;
}

struct Pen {
    QPainterPath* path;

    void move(Vec2 to) const { path->moveTo(to_qt(to)); }
    void line(Vec2 to) const { path->lineTo(to_qt(to)); }
    void parabola(Vec2 /*from*/, Vec2 a, Vec2 to) const { path->quadTo(to_qt(a), to_qt(to)); }
    void curve(Vec2 a, Vec2 b, Vec2 to) const { path->cubicTo(to_qt(a), to_qt(b), to_qt(to)); }
    void close() const { path->closeSubpath(); }
};

struct Prepared {
    explicit Prepared(const Step& step)
        : source(&step), brush(step.gradient ? to_qt(*step.gradient) : to_qt(step.color)),
          pen(to_qt(step.stroke, brush)) {
        step.trace(Pen{&path});
        path.setFillRule(step.rule == FillRule::nonzero ? Qt::WindingFill : Qt::OddEvenFill);
    }

    const Step* source;
    QBrush brush;
    QPen pen;
    QPainterPath path;
};

/// QPainter has no layers, so each depth has framebuffers of its own, which last from frame to frame.
class Canvas {
public:
    explicit Canvas(QSize size) : device_(size) { blitter_.create(); }

    void draw(const std::vector<Prepared>& steps, Color background, const Affine& view) {
        view_ = view;
        const QRect everything{{}, device_.size()};
        open_layer(background, everything);
        for (const Prepared& step : steps) {
            draw(step);
        }
        resolve(everything);
        gl().glFinish();
    }

    [[nodiscard]] QImage picture() const { return layers_.front().resolved.toImage(); }

private:
    struct Layer {
        Layer(QSize size, const QOpenGLFramebufferObjectFormat& format) : multisampled(size, format), resolved(size) {}

        QOpenGLFramebufferObject multisampled;
        QOpenGLFramebufferObject resolved;
    };

    void draw(const Prepared& step) {
        switch (step.source->verb) {
        case Verb::fill:
            place(step);
            painter_.fillPath(step.path, step.brush);
            break;
        case Verb::stroke:
            place(step);
            painter_.strokePath(step.path, step.pen);
            break;
        case Verb::clip:
            clips_.push_back(&step);
            clip(step);
            break;
        case Verb::unclip:
            clips_.pop_back();
            painter_.restore();
            break;
        case Verb::begin_layer:
            stop_painting();
            ++depth_;
            open_layer(transparent, area_of(step));
            break;
        case Verb::end_layer:
            close_layer(step.source->color.a, area_of(step));
            break;
        }
    }

    /// As OpenGL counts, from the bottom.
    [[nodiscard]] QRect area_of(const Prepared& layer) const {
        const Box2 pixels = layer.source->layer_pixels(view_);
        const QRectF area{pixels.min.x, device_.height() - pixels.max.y, pixels.size().x, pixels.size().y};
        return area.intersected({{}, device_.size()}).toRect();
    }

    static void scissor(const QRect& area) {
        gl().glEnable(GL_SCISSOR_TEST);
        gl().glScissor(area.x(), area.y(), area.width(), area.height());
    }

    void place(const Prepared& step) {
        if (const QTransform wanted = to_qt(view_ * step.source->transform); wanted != painter_.transform()) {
            painter_.setTransform(wanted);
        }
    }

    void clip(const Prepared& step) {
        painter_.save();
        place(step);
        painter_.setClipPath(step.path, Qt::IntersectClip);
    }

    void start_painting() {
        gl().glDisable(GL_SCISSOR_TEST);
        painter_.begin(&device_);
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const Prepared* step : clips_) {
            clip(*step);
        }
    }

    void stop_painting() {
        for (std::size_t i = 0; i < clips_.size(); ++i) {
            painter_.restore();
        }
        painter_.end();
    }

    void open_layer(Color color, const QRect& area) {
        if (depth_ == layers_.size()) {
            QOpenGLFramebufferObjectFormat format;
            format.setSamples(4);
            format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
            layers_.emplace_back(device_.size(), format);
        }
        layers_[depth_].multisampled.bind();
        scissor(area);
        gl().glClearColor(color.r, color.g, color.b, color.a);
        gl().glClear(GL_COLOR_BUFFER_BIT);
        start_painting();
    }

    void resolve(const QRect& area) {
        stop_painting();
        scissor(area);
        QOpenGLFramebufferObject::blitFramebuffer(&layers_[depth_].resolved, &layers_[depth_].multisampled);
    }

    void close_layer(float opacity, const QRect& area) {
        resolve(area);
        layers_[--depth_].multisampled.bind();
        gl().glEnable(GL_BLEND);
        // The blitter fades only the alpha.
        gl().glBlendColor(0, 0, 0, opacity);
        gl().glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        blitter_.bind();
        blitter_.setOpacity(opacity);
        blitter_.blit(layers_[depth_ + 1].resolved.texture(), {}, QOpenGLTextureBlitter::OriginBottomLeft);
        blitter_.release();
        start_painting();
    }

    QOpenGLPaintDevice device_;
    QOpenGLTextureBlitter blitter_;
    QPainter painter_;
    Affine view_;
    std::deque<Layer> layers_;
    std::size_t depth_ = 0;
    std::vector<const Prepared*> clips_;
};

} // namespace

Measurement measure_qt(const Scene& scene, int frames) {
    int argument_count = 0;
    const QGuiApplication application{argument_count, nullptr};
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        throw std::runtime_error("Qt has no OpenGL context");
    }
    const Viewport viewport = viewport_of(scene);
    const std::vector<Step> steps = steps_of(scene);
    const std::vector<Prepared> prepared(steps.begin(), steps.end());
    Canvas canvas{{viewport.size.x, viewport.size.y}};

    const FrameTimes times = time_frames(
        viewport, frames, [&](const Viewport& view) { canvas.draw(prepared, scene.background, view.transform); });
    Image picture{viewport.size};
    const QImage drawn = canvas.picture().convertToFormat(QImage::Format_RGBA8888);
    std::memcpy(&picture.at(0, 0).r, drawn.constBits(), picture.pixels().size_bytes());
    return {times, picture,
            std::string{"Qt "} + qVersion() + ", " + reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER))};
}

} // namespace curvet::bench
