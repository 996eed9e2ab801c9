#include "curvet/reference/ribbons.hpp"

#include "curvet/reference/ribbon_facets.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>

namespace curvet::reference {
namespace {

constexpr int lines_per_row = 64;

/// Where a line runs inside a facet.
struct Span {
    const Facet* facet = nullptr;
    double left = 0;
    double right = 0;
    double left_nearness = 0;
    double slope = 0;

    [[nodiscard]] double nearness(double x) const { return left_nearness + slope * (x - left); }
};

/// A surface of some nearness hides those whose own is below nearness * factor - margin.
struct Hiding {
    double factor = 1;
    double margin = ribbon_overlap;
};

class RowScanner {
public:
    RowScanner(int width, Hiding hiding)
        : width_(width), hiding_(hiding), changes_(static_cast<std::size_t>(width) + 2, glm::dvec4{0}) {}

    void scan(std::span<const Facet* const> facets, int row, std::span<glm::vec4> pixels) {
        std::vector<std::vector<Span>> lines(lines_per_row);
        for (const Facet* facet : facets) {
            const auto [top, bottom] = std::ranges::minmax(facet->corners, {}, [](Vec3 corner) { return corner.y; });
            const auto line_at = [&](double y) {
                return std::clamp((y - row) * lines_per_row, 0.0, lines_per_row - 1.0);
            };
            for (auto line = static_cast<int>(line_at(top.y)); line <= line_at(bottom.y); ++line) {
                add_spans(*facet, row + (line + 0.5) / lines_per_row, lines[static_cast<std::size_t>(line)]);
            }
        }
        for (std::vector<Span>& spans : lines) {
            sweep(spans);
        }
        glm::dvec4 sum{0};
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            sum += changes_[x];
            pixels[x] = sum / double{lines_per_row};
        }
    }

private:
    struct Stretch {
        const Facet* facet;
        double left;
        double right;
    };

    void add_spans(const Facet& facet, double y, std::vector<Span>& spans) {
        crossings_.clear();
        Vec3 from = facet.corners.back();
        for (const Vec3 to : facet.corners) {
            if ((from.y <= y) != (to.y <= y)) {
                // From the top in either direction, so that neighbours agree to the last bit.
                const auto [top, bottom] = from.y < to.y ? std::pair{from, to} : std::pair{to, from};
                crossings_.push_back(lerp(top, bottom, (y - top.y) / (bottom.y - top.y)));
            }
            from = to;
        }
        std::ranges::sort(crossings_, {}, [](Vec3 point) { return point.x; });
        for (std::size_t i = 0; i < crossings_.size(); i += 2) {
            const Vec3 a = crossings_[i];
            const Vec3 b = crossings_[i + 1];
            const double left = std::max(a.x, 0.0);
            const double right = std::min(b.x, width_);
            if (left < right) {
                const double slope = (b.z - a.z) / (b.x - a.x);
                spans.push_back({&facet, left, right, a.z + slope * (left - a.x), slope});
            }
        }
    }

    /// Goes through the stretches in which no span starts or ends.
    void sweep(std::vector<Span>& spans) {
        std::ranges::sort(spans, {}, &Span::left);
        auto next = spans.begin();
        for (double x = 0; next != spans.end() || !active_.empty();) {
            for (; next != spans.end() && next->left <= x; ++next) {
                active_.insert(std::ranges::upper_bound(active_, next->facet, {}, &Span::facet), *next);
            }
            double stop = next == spans.end() ? width_ : next->left;
            for (const Span& span : active_) {
                stop = std::min(stop, span.right);
            }
            resolve(x, stop);
            x = stop;
            std::erase_if(active_, [&](const Span& span) { return span.right <= x; });
        }
    }

    /// Each other surface hides a half-line, which leaves one stretch.
    [[nodiscard]] Stretch unhidden(const Span& span, double left, double right) const {
        Stretch stretch{span.facet, left, right};
        for (const Span& other : active_) {
            if (other.facet->is_mark || &other == &span) {
                continue;
            }
            const auto lead = [&](double x) {
                return span.nearness(x) - (other.nearness(x) * hiding_.factor - hiding_.margin);
            };
            const double a = lead(left);
            const double b = lead(right);
            if (a < 0 && b < 0) {
                return {span.facet, right, left};
            }
            if (a < 0) {
                stretch.left = std::max(stretch.left, lerp(left, right, a / (a - b)));
            } else if (b < 0) {
                stretch.right = std::min(stretch.right, lerp(left, right, a / (a - b)));
            }
        }
        return stretch;
    }

    void resolve(double left, double right) {
        stretches_.clear();
        for (const Span& span : active_) {
            if (!span.facet->is_mark) {
                stretches_.push_back(unhidden(span, left, right));
            }
        }
        for (double x = left; x < right;) {
            Stretch last{nullptr, x, right};
            for (const Stretch& stretch : stretches_) {
                if (stretch.left <= x && x < stretch.right) {
                    last = stretch;
                } else if (x < stretch.left) {
                    last.right = std::min(last.right, stretch.left);
                }
            }
            if (last.facet != nullptr) {
                paint(*last.facet, x, last.right);
            }
            x = last.right;
        }
    }

    void paint(const Facet& lane, double left, double right) {
        glm::dvec4 color{lane.color};
        for (const Span& span : active_) {
            if (const Facet& mark = *span.facet; mark.is_mark && mark.slice == lane.slice) {
                color = glm::mix(color, glm::dvec4{glm::vec3{mark.color}, 1}, static_cast<double>(mark.color.a));
            }
        }
        add_step(left, color);
        add_step(right, -color);
    }

    void add_step(double x, glm::dvec4 step) {
        const auto pixel = static_cast<std::size_t>(x);
        const double before = x - static_cast<double>(pixel);
        changes_[pixel] += step * (1 - before);
        changes_[pixel + 1] += step * before;
    }

    double width_;
    Hiding hiding_;
    std::vector<glm::dvec4> changes_; ///< From each pixel to the next.
    std::vector<Vec3> crossings_;
    std::vector<Span> active_; ///< In paint order.
    std::vector<Stretch> stretches_;
};

} // namespace

Layer draw_ribbons(std::span<const Ribbon> ribbons, const Viewport& viewport) {
    const std::vector<Facet> facets = facets_of(ribbons, viewport);
    if (facets.empty()) {
        return {};
    }
    std::vector<std::vector<const Facet*>> rows(static_cast<std::size_t>(viewport.size.y));
    for (const Facet& facet : facets) {
        const auto [top, bottom] = std::ranges::minmax(facet.corners, {}, [](Vec3 corner) { return corner.y; });
        const auto row_at = [&](double y) {
            return static_cast<std::size_t>(std::clamp(y, 0.0, viewport.size.y - 1.0));
        };
        for (std::size_t row = row_at(top.y); row <= row_at(bottom.y); ++row) {
            rows[row].push_back(&facet);
        }
    }
    Hiding hiding;
    if (const auto& camera = viewport.camera) {
        hiding = {.factor = 1 / (1 + ribbon_overlap / glm::distance(camera->eye, camera->target)), .margin = 0};
    }
    Layer layer{{.max = viewport.size}};
    parallel_for(rows.size(), [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        RowScanner{viewport.size.x, hiding}.scan(rows[row], y, layer.row_from({0, y}));
    });
    return layer;
}

} // namespace curvet::reference
