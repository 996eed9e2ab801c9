#include "curvet/reference/convolve.hpp"

#include "curvet/scene/ink.hpp"

#include <algorithm>
#include <cmath>

namespace curvet::reference {
namespace {

/// A weighted sum of moved copies of a layer.
class Kernel {
public:
    /// A shift by part of a pixel is shared between the neighbours.
    void add(Vec2 shift, double weight) {
        const Vec2 whole = glm::floor(shift);
        for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
            const Vec2 share = 1.0 - glm::abs(shift - whole - corner);
            // Less than this comes from rounding in a transform.
            if (share.x * share.y > 1e-9) {
                taps_.push_back({whole + corner, static_cast<float>(weight * share.x * share.y)});
                reach_.include(whole + corner);
            }
        }
    }

    /// The pixels that it reads for an area.
    [[nodiscard]] Area before(const Area& area) const {
        return Area::around({area.box().min - reach_.max, area.box().max - reach_.min});
    }

    [[nodiscard]] Layer operator()(const Layer& source, const Area& area) const {
        const Box2 inked = source.area().box();
        Layer result{area.within(Area::around({inked.min + reach_.min, inked.max + reach_.max}))};
        Layer::for_each_row(result.area(), [&](int y) {
            const Area row{{result.area().min.x, y}, {result.area().max.x, y + 1}};
            for (const auto& [shift, weight] : taps_) {
                const Area common = row.within({source.area().min + shift, source.area().max + shift});
                if (!common.empty()) {
                    const std::span<const glm::vec4> from = source.row_from(common.min - shift);
                    const auto to = result.row_from(common.min).first(static_cast<std::size_t>(common.size().x));
                    for (std::size_t x = 0; x < to.size(); ++x) {
                        to[x] += from[x] * weight;
                    }
                }
            }
        });
        return result;
    }

private:
    struct Tap {
        glm::ivec2 shift{0};
        float weight = 0;
    };

    std::vector<Tap> taps_;
    Box2 reach_;
};

/// A Gaussian sampled at whole multiples of `step`, in which its variance is measured.
Kernel gaussian(Vec2 step, double variance) {
    const auto radius = static_cast<int>(std::ceil(blur_reach * std::sqrt(std::max(variance, 0.0))));
    const auto height = [&](int i) { return i == 0 ? 1 : std::exp(-0.5 * i * i / variance); };
    double total = 0;
    for (int i = -radius; i <= radius; ++i) {
        total += height(i);
    }
    Kernel kernel;
    for (int i = -radius; i <= radius; ++i) {
        kernel.add(step * static_cast<double>(i), height(i) / total);
    }
    return kernel;
}

/// The covariance is split into a line that steps by whole pixels along its longer axis, and a rest along the other.
Layer blurred_directly(const Layer& source, const glm::dmat2& covariance, const Area& area) {
    const int major = covariance[0][0] >= covariance[1][1] ? 0 : 1;
    const int minor = 1 - major;
    const double variance = covariance[major][major];
    const Vec2 slanted = variance > 0 ? covariance[major] / variance : Vec2{0.0};
    const Kernel along = gaussian(slanted, variance);
    const Kernel across =
        gaussian(glm::dmat2{1.0}[minor], covariance[minor][minor] - variance * slanted[minor] * slanted[minor]);
    return across(along(source, across.before(area)), area);
}

/// The mean of each block of `factor` pixels.
Layer reduced(const Layer& source, glm::ivec2 factor) {
    const Box2 box = source.area().box();
    return Layer::of(Area::around({box.min / Vec2{factor}, box.max / Vec2{factor}}), [&](glm::ivec2 pixel) {
        const Area block = source.area().within({pixel * factor, (pixel + 1) * factor});
        glm::dvec4 sum{0};
        for (int y = block.min.y; y < block.max.y; ++y) {
            for (int x = block.min.x; x < block.max.x; ++x) {
                sum += source.at({x, y});
            }
        }
        return glm::vec4{sum / static_cast<double>(factor.x) / static_cast<double>(factor.y)};
    });
}

} // namespace

Layer shifted(const Layer& source, Vec2 shift, const Area& area) {
    Kernel kernel;
    kernel.add(shift, 1);
    return kernel(source, area);
}

/// A wide blur is done on blocks of up to 1/8 of its deviation. Linear interpolation between those is off by less than
/// 1/1000 at an edge.
Layer blurred(const Layer& source, const glm::dmat2& spread, const Area& area) {
    const glm::dmat2 covariance = spread * glm::transpose(spread);
    const auto block_along = [&](int axis) {
        const double other = covariance[1 - axis][1 - axis];
        const double along_one_line =
            other > 0 ? std::pow(glm::determinant(spread), 2) / other : covariance[axis][axis];
        return std::max(std::floor(std::sqrt(along_one_line) / 8), 1.0);
    };
    const Vec2 factor{block_along(0), block_along(1)};
    if (factor == Vec2{1.0}) {
        return blurred_directly(source, covariance, area);
    }
    // Averaging a block adds a variance of 1/12 of its side squared, and interpolating adds 1/6.
    const Vec2 added = (1.0 - 1.0 / (factor * factor)) / 4.0;
    const glm::dmat2 shrink = Affine::scale(1.0 / factor).linear;
    const glm::dmat2 rest = shrink * covariance * shrink - Affine::scale(added).linear;
    return enlarged(blurred_directly(reduced(source, factor), rest, before_enlarging(area, factor)), factor, area);
}

Layer enlarged(const Layer& source, Vec2 factor, const Area& area) {
    return Layer::of(area, [&](glm::ivec2 pixel) {
        return interpolated(centre_of(pixel) / factor, [&](glm::ivec2 coarse) { return source.at(coarse); });
    });
}

Area before_enlarging(const Area& area, Vec2 factor) {
    return Area::around(Box2{area.box().min / factor, area.box().max / factor}.grown(Vec2{1.0}));
}

} // namespace curvet::reference
