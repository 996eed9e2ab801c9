#include "curvet/reference/scan.hpp"

#include "curvet/reference/mixing.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::reference {

BandScanner::BandScanner(std::size_t band, std::span<glm::vec4> pixels, std::size_t width)
    : band_(band), pixels_(pixels), width_(width), steps_(width + 2, glm::vec4{0}), first_step_(width) {}

void BandScanner::paint(Outline& outline, const ColorField& colors) {
    const std::span<Edge> edges = outline.band(band_);
    if (edges.empty()) {
        return;
    }
    std::ranges::sort(edges, {}, &Edge::top);
    std::span<const Edge> waiting = edges;
    crossings_.clear();
    for (std::size_t row = 0; row < pixels_.size() / width_; ++row) {
        const auto top = static_cast<double>(band_ * Outline::band_height + row);
        if (crossings_.empty() && (waiting.empty() || waiting.front().top >= top + 1)) {
            continue;
        }
        const Cuts cuts = outline.crisp() ? Cuts{}.set(slices_per_row) : choose_cuts(top, waiting);
        std::size_t previous = 0;
        for (std::size_t cut = 1; cut <= slices_per_row; ++cut) {
            if (cuts[cut]) {
                advance_to(top + static_cast<double>(previous + cut) / (2 * slices_per_row), waiting);
                integrate_line(outline, static_cast<float>(cut - previous) / slices_per_row);
                previous = cut;
            }
        }
        blend_row(pixels_.subspan(row * width_, width_), top + 0.5, colors);
    }
}

/// The midpoint rule is exact while an edge stays in one pixel. Over a slice of height h it is off by at most
/// h^2 |dx/dy| / 8 where the edge leaves one, and never by more than h / 2. So 16 slices do for steep edges, and
/// flatter ones get as many as keep that error near 1/1000.
BandScanner::Cuts BandScanner::choose_cuts(double row, std::span<const Edge> waiting) const {
    constexpr std::size_t coarsest = slices_per_row / 16;
    Cuts cuts;
    for (std::size_t cut = 0; cut <= slices_per_row; cut += coarsest) {
        cuts[cut] = true;
    }
    const auto slice_at = [&](double y) {
        return static_cast<std::size_t>(std::clamp(y - row, 0.0, 1.0) * slices_per_row + 0.499);
    };
    const auto refine_for = [&](const Edge& edge) {
        if (std::abs(edge.x_per_y) <= 2) {
            return;
        }
        std::size_t stride = coarsest / 2;
        while (stride > 1 && static_cast<double>(stride * stride) * std::abs(edge.x_per_y) > 512) {
            stride /= 2;
        }
        for (std::size_t cut = slice_at(edge.top) / stride * stride; cut <= slice_at(edge.bottom); cut += stride) {
            cuts[cut] = true;
        }
    };
    for (const Crossing& crossing : crossings_) {
        refine_for(*crossing.edge);
    }
    for (const Edge& edge : waiting) {
        if (edge.top >= row + 1) {
            break;
        }
        refine_for(edge);
    }
    return cuts;
}

void BandScanner::advance_to(double y, std::span<const Edge>& waiting) {
    for (; !waiting.empty() && waiting.front().top < y; waiting = waiting.subspan(1)) {
        crossings_.push_back({.edge = &waiting.front()});
    }
    std::erase_if(crossings_, [&](const Crossing& crossing) { return crossing.edge->bottom < y; });
    for (Crossing& crossing : crossings_) {
        crossing.x = crossing.edge->x_at_top + (y - crossing.edge->top) * crossing.edge->x_per_y;
    }
    std::ranges::sort(crossings_, {}, &Crossing::x);
}

void BandScanner::integrate_line(const Outline& outline, float thickness) {
    inside_.clear();
    glm::vec4 showing{0};
    for (const auto& [x, edge] : crossings_) {
        auto entry = std::ranges::lower_bound(inside_, edge->layer, {}, &LayerWinding::layer);
        if (entry == inside_.end() || entry->layer != edge->layer) {
            entry = inside_.insert(entry, {.layer = edge->layer});
        }
        entry->winding += edge->winding;
        if ((outline.rule() == FillRule::evenodd ? entry->winding % 2 : entry->winding) == 0) {
            inside_.erase(entry);
        }
        const glm::vec4 next = inside_.empty() ? glm::vec4{0} : outline.color(inside_.front().layer);
        if (next != showing) {
            add_step(outline.crisp() ? std::floor(x + 0.5) : x, (next - showing) * thickness);
            showing = next;
        }
    }
}

void BandScanner::add_step(double x, glm::vec4 height) {
    const double clamped = std::clamp(x, 0.0, static_cast<double>(width_));
    const auto pixel = static_cast<std::size_t>(clamped);
    const auto fraction = static_cast<float>(clamped - static_cast<double>(pixel));
    steps_[pixel] += height * (1 - fraction);
    steps_[pixel + 1] += height * fraction;
    first_step_ = std::min(first_step_, pixel);
    last_step_ = std::max(last_step_, pixel + 1);
}

void BandScanner::blend_row(std::span<glm::vec4> row, double y, const ColorField& colors) {
    // Steps that should cancel leave this much between the parts of an outline.
    constexpr float rounding = 1e-6F;
    glm::vec4 paint{0};
    for (std::size_t x = first_step_; x <= last_step_; ++x) {
        paint += steps_[x];
        steps_[x] = glm::vec4{0};
        if (x < row.size() && paint.a > rounding) {
            const glm::vec4 source = colors ? colors({static_cast<double>(x) + 0.5, y}) * paint.a : paint;
            row[x] = over(source, row[x]);
        }
    }
    first_step_ = width_;
    last_step_ = 0;
}

} // namespace curvet::reference
