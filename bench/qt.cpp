#include "peer.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLPaintDevice>
#include <QPainter>
#include <QPainterPath>

#include <array>
#include <bit>
#include <stdexcept>

namespace curvet::bench {
namespace {

QColor to_qt(Color color) { return QColor::fromRgbF(color.r, color.g, color.b, color.a); }

std::pair<QPainterPath, QPen> to_qt(const Shape& shape) {
    const Path3& curve = shape.subpaths.front();
    QPainterPath path{{curve.control_points().front().x, curve.control_points().front().y}};
    for (std::size_t i = 0; i < curve.segment_count(); ++i) {
        const auto [start, a, b, end] = curve.segment(i).points;
        path.cubicTo(a.x, a.y, b.x, b.y, end.x, end.y);
    }
    constexpr std::array caps{Qt::FlatCap, Qt::RoundCap, Qt::SquareCap};
    constexpr std::array joins{Qt::SvgMiterJoin, Qt::RoundJoin, Qt::BevelJoin};
    return {path, QPen{to_qt(shape.color.values().front()), shape.stroke.max_width(), Qt::SolidLine,
                       caps.at(static_cast<std::size_t>(shape.stroke.cap)),
                       joins.at(static_cast<std::size_t>(shape.stroke.join))}};
}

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
    const QSize size{viewport.size.x, viewport.size.y};
    QOpenGLFramebufferObjectFormat format;
    format.setSamples(4);
    format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
    QOpenGLFramebufferObject multisampled{size, format};
    QOpenGLFramebufferObject resolved{size};
    QOpenGLPaintDevice device{size};
    std::vector<std::pair<QPainterPath, QPen>> strokes;
    strokes.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) {
        strokes.push_back(to_qt(shape));
    }

    const FrameTimes times = time_frames(viewport, frames, [&](const Viewport& view) {
        multisampled.bind();
        QPainter painter{&device};
        painter.fillRect(QRect{{}, size}, to_qt(scene.background));
        painter.setRenderHint(QPainter::Antialiasing);
        const auto [a, b, c, d, e, f] = view.transform.coefficients();
        painter.setTransform({a, b, c, d, e, f});
        for (const auto& [path, pen] : strokes) {
            painter.strokePath(path, pen);
        }
        painter.end();
        QOpenGLFramebufferObject::blitFramebuffer(&resolved, &multisampled);
        context.functions()->glFinish();
    });
    const QImage picture = resolved.toImage();
    return {times, brightness({picture.constBits(), static_cast<std::size_t>(picture.sizeInBytes())}),
            std::string{"Qt "} + qVersion() + ", " +
                std::bit_cast<const char*>(context.functions()->glGetString(GL_RENDERER))};
}

} // namespace curvet::bench
