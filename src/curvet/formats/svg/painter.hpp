#pragma once

#include "curvet/formats/svg/canvas.hpp"
#include "curvet/formats/svg/drawing.hpp"
#include "curvet/formats/svg/paint_servers.hpp"
#include "curvet/formats/svg/text_layout.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <tuple>

namespace curvet::svg {

/// Walks the elements that are shown, following their references, and makes shapes and groups of them.
/// Each draw function returns an extent in the user space of the place that it was given.
class Painter {
public:
    Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter() = default;

    /// In the root's user space. Throws InputError.
    [[nodiscard]] Artwork paint(const Element& root, const Canvas& canvas);

private:
    enum class Mode : std::uint8_t {
        paint,
        clip,   ///< Only geometry counts.
        measure ///< Only the bounding box is wanted.
    };

    /// The <use> or marked shape whose paints context-fill and context-stroke mean.
    struct PaintContext {
        const Style* style;
        Site site;
        const PaintContext* outer;
        std::function<Box2()> measure{}; ///< If set, it gives the site's bounding box.
    };

    /// Where and how an element is drawn.
    struct Place {
        Drawing* drawing = nullptr;
        Affine transform{}; ///< From user space into the drawing.
        Vec2 viewport{0.0};
        Affine screen{};           ///< From the drawing to where a non-scaling stroke has its width.
        double drawing_detail = 1; ///< About how many pixels a unit of the drawing is.
        Mode mode = Mode::paint;
        const PaintContext* context = nullptr;

        [[nodiscard]] Place within(const Affine& local) const;
        [[nodiscard]] Place measuring() const;
        [[nodiscard]] double detail() const { return drawing_detail * stretch(transform); }
        [[nodiscard]] Site site(const Box2& object) const { return {transform, viewport, object, detail()}; }
    };

    using Content = std::function<Extent(const Place&)>;

    // painter.cpp: the structure of a document.
    Extent draw_root(const Element& root, const Canvas& canvas, const Place& place);
    Extent draw(const Element& element, const Style& parent, const Place& place, const Style* user = nullptr);
    Extent draw_layer(const Element& element, const Style& style, const Place& place, const Content& content);
    Extent draw_content(const Element& element, const Style& style, const Place& place, const Style* user);
    Extent draw_children(const Element& element, const Style& style, const Place& place);
    Extent draw_use(const Element& use, const Style& style, const Place& place);
    Extent draw_viewport(const Element& element, const Style& style, const Place& place, const Style* user);
    static Extent draw_clipped(const Box2& box, bool overflows, const Place& place, const Content& content);
    const DrawnArt* art_of(const Element& element, Vec2 viewport, double detail);

    /// Runs `work` unless the element is already being drawn through a reference.
    Extent follow(const Element& target, const std::function<Extent()>& work);

    // painter_shapes.cpp
    Extent draw_shape(const Element& element, const Style& style, const Place& place);
    Extent paint_geometry(const Element& element, const Style& style, const Place& place, Geometry geometry,
                          const Box2& object);
    Extent draw_markers(const Style& style, const Place& place, const Geometry& geometry);
    Brush brush_of(const PaintValue& paint, const PaintContext& user);

    // painter_text.cpp
    Extent draw_text(const Element& element, const Style& style, const Place& place);
    Extent draw_span(const TextSpan& span, const Place& place, const Content& content);
    Extent draw_run(const GlyphRun& run, const Box2& object, const Place& place);
    static Box2 fill_glyphs(const GlyphRun& run, const Brush& brush, const Place& place);

    // painter_images.cpp
    Extent draw_image(const Element& element, const Style& style, const Place& place);
    Extent draw_nested(const Element& root, const Canvas& canvas, const Place& place);

    ArtSource art_source_;
    PaintServers servers_;
    ShapeReader shapes_;
    Fonts fonts_;
    std::map<std::tuple<const Element*, double, double, double>, DrawnArt> artworks_;
    std::vector<const Element*> followed_;
    int depth_ = 0;
    std::size_t layers_ = 0; ///< Of the artwork being made.
};

} // namespace curvet::svg
