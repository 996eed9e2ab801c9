#pragma once

#include "curvet/scene/group.hpp"

#include <cmath>
#include <utility>
#include <vector>

namespace curvet::svg {

/// What drawing an element came to, in some user space.
struct Extent {
    Box2 object{};       ///< SVG's bounding box, of the geometry alone.
    Box2 ink{};          ///< Nothing is painted outside this.
    bool blends = false; ///< Some of it blends with what lies behind it.

    void include(const Extent& other);
    [[nodiscard]] Extent mapped(const Affine& map) const;
};

/// A mask that keeps all or nothing.
struct Clip {
    Mask mask;
    Box2 kept{}; ///< In user space. All of this box is known to be kept.
};

/// `transform` is from user space into the drawing.
[[nodiscard]] Clip box_clip(const Box2& box, const Affine& transform);

/// What is done to an element as a whole.
struct Layer {
    float opacity = 1;
    Blend blend = Blend::normal;
    std::vector<Clip> clips{};
    std::vector<Mask> masks{};
    Shared<Filter> filter{};
    bool isolates = true;                        ///< It keeps what blends inside it from the things behind it.
    Box2 reach{Vec2{-HUGE_VAL}, Vec2{HUGE_VAL}}; ///< In user space. The clips and masks let nothing else through.
};

/// Shapes and groups in the making. Layers are costly to draw, so it makes a Group only where it must.
class Drawing {
public:
    /// Siblings with the same clips, which share a group.
    struct Run {
        std::vector<Mask> masks{};
        std::size_t group = 0;
        std::size_t end = 0; ///< Of their shapes. Those that the clips do not cut need not be in the group.
    };

    struct Mark {
        std::size_t shapes = 0;
        std::size_t groups = 0;
        Run run{};
    };

    void add(Shape shape) { art_.shapes.push_back(std::move(shape)); }

    /// Shapes that lie `apart` never overlap one another.
    void add(Artwork art, bool apart);

    [[nodiscard]] Mark open() { return {art_.shapes.size(), art_.groups.size(), std::exchange(run_, {})}; }

    /// Applies the layer to all that was added since the mark was opened, whose extent is `content`.
    [[nodiscard]] Extent close(Mark mark, Layer layer, Extent content);

    [[nodiscard]] Artwork finish() && { return std::move(art_); }

private:
    [[nodiscard]] bool fade_shapes(const Mark& mark, float opacity);
    [[nodiscard]] bool join_run(const Mark& mark, const std::vector<Mask>& clips, bool cuts);
    [[nodiscard]] bool fold_into_inner_group(const Mark& mark, const Group& outer);

    Artwork art_;
    Run run_;
    std::pair<std::size_t, std::size_t> apart_; ///< The first and the end of the latest shapes that lie apart.
};

} // namespace curvet::svg
