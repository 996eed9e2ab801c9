#pragma once

#include "curvet/curves/point.hpp"
#include "curvet/scene/shape.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace curvet::reference {

/// A straight piece of boundary, in pixels.
struct Edge {
    double top = 0;
    double bottom = 0;
    double x_at_top = 0;
    double x_per_y = 0;
    int winding = 0;
    std::uint32_t layer = 0;
};

/// The boundary of a painted area, sorted into bands of rows. A point belongs to a layer if that layer's edges wind
/// around it as the rule asks, and takes the colour of the first layer that it belongs to.
class Outline {
public:
    static constexpr int band_height = 16;

    explicit Outline(glm::ivec2 picture_size, FillRule rule = FillRule::nonzero, bool crisp = false)
        : picture_size_(picture_size), rule_(rule), crisp_(crisp) {}

    /// Later edges belong to a new layer.
    void begin_layer(Color color) { colors_.push_back(color.premultiplied()); }

    /// The edges of a layer must form closed loops, meeting in identical points.
    void add_edge(Vec2 from, Vec2 to, int winding);

    [[nodiscard]] glm::ivec2 picture_size() const { return picture_size_; }
    [[nodiscard]] FillRule rule() const { return rule_; }
    [[nodiscard]] bool crisp() const { return crisp_; }
    [[nodiscard]] glm::vec4 color(std::uint32_t layer) const { return colors_[layer]; }
    [[nodiscard]] std::span<Edge> band(std::size_t index) {
        return index < bands_.size() ? bands_[index] : std::span<Edge>{};
    }

private:
    glm::ivec2 picture_size_;
    FillRule rule_;
    bool crisp_;
    std::vector<glm::vec4> colors_;
    std::vector<std::vector<Edge>> bands_;
};

} // namespace curvet::reference
