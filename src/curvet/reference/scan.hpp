#pragma once

#include "curvet/reference/outline.hpp"
#include "curvet/reference/paints.hpp"

#include <glm/vec4.hpp>

#include <bitset>
#include <cstddef>
#include <span>
#include <vector>

namespace curvet::reference {

/// Integrates outlines over the pixels of one band: exactly along x, and by the midpoint rule along y.
class BandScanner {
public:
    /// `pixels` are the band's rows of premultiplied colour.
    BandScanner(std::size_t band, std::span<glm::vec4> pixels, std::size_t width);

    /// Blends the outline's part of the band over the pixels. It reorders that part's edges. With `colors`, they
    /// replace the outline's own, whose alpha still fades them.
    void paint(Outline& outline, const ColorField& colors);

private:
    static constexpr std::size_t slices_per_row = 256;
    using Cuts = std::bitset<slices_per_row + 1>;

    struct Crossing {
        double x = 0;
        const Edge* edge = nullptr;
    };
    struct LayerWinding {
        std::uint32_t layer = 0;
        int winding = 0;
    };

    [[nodiscard]] Cuts choose_cuts(double row, std::span<const Edge> waiting) const;
    void advance_to(double y, std::span<const Edge>& waiting);
    void integrate_line(const Outline& outline, float thickness);
    void add_step(double x, glm::vec4 height);
    void blend_row(std::span<glm::vec4> row, double y, const ColorField& colors);

    std::size_t band_;
    std::span<glm::vec4> pixels_;
    std::size_t width_;
    std::vector<Crossing> crossings_;
    std::vector<LayerWinding> inside_;
    std::vector<glm::vec4> steps_; ///< Differences between neighbouring pixels of the row being integrated.
    std::size_t first_step_;
    std::size_t last_step_ = 0;
};

} // namespace curvet::reference
