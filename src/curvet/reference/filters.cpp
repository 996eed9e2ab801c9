#include "curvet/reference/filters.hpp"

#include "curvet/reference/convolve.hpp"
#include "curvet/reference/mixing.hpp"
#include "curvet/scene/ink.hpp"

#include <algorithm>

namespace curvet::reference {
namespace {

/// A step whose input lies far from its result has that input drawn apart: a blur that is wider than this many pixels
/// on pixels coarse enough to make it so, and a longer shift in its new place.
constexpr double widest_blur = 128;
constexpr double longest_shift = 1024;
constexpr int max_drawings = 256;

struct Result {
    Layer layer;
    bool linear = false;
};

Layer converted(Layer layer, bool from_linear, bool to_linear) {
    if (from_linear != to_linear) {
        layer.update(layer.area(), [&](glm::ivec2, glm::vec4 color) {
            return to_linear ? linear_from_srgb(color) : srgb_from_linear(color);
        });
    }
    return layer;
}

void cut(Layer& layer, const Box2& region, const Affine& from_pixels) {
    const Vec2 units_per_pixel = from_pixels.disc_extent();
    layer.update(layer.area(), [&](glm::ivec2 pixel, glm::vec4 color) {
        const Vec2 point = from_pixels(centre_of(pixel));
        const Vec2 inside = glm::min(point - region.min, region.max - point) / units_per_pixel;
        return color * static_cast<float>(std::clamp(8 * (std::min(inside.x, inside.y) + 0.5), 0.0, 1.0));
    });
}

struct Job {
    const Filter* filter = nullptr;
    Content source;
    const Drawing* draw = nullptr;
    int drawings = 0;
};

/// One result of a filter on one grid of pixels, with the earlier results that it needs.
class Evaluation {
public:
    Evaluation(Job& job, const Affine& to_pixels)
        : job_(&job), to_pixels_(to_pixels), placed_(to_pixels * job.filter->transform) {
        if (++job.drawings > max_drawings) {
            throw InputError("a filter has too many steps that reach far beyond the picture");
        }
        const InkBounds ink{to_pixels, 1};
        inked_ = ink.of(*job.filter, ink.of(job.source));
    }

    /// `index` counts as a step's inputs do.
    [[nodiscard]] Layer result(std::size_t index, const Area& area, bool linear) {
        plan(index, area);
        for (std::size_t i = 0; i <= index; ++i) {
            if (!plans_[i].area.empty()) {
                const Box2& region = job_->filter->region;
                Result made = i == 0 ? Result{(*job_->draw)(to_pixels_, plans_[0].area)} : apply(i);
                cut(made.layer, i == 0 ? region : intersection(region, step(i).region), placed_.inverse());
                results_[i] = std::move(made);
            }
        }
        return converted(std::move(results_[index].layer), results_[index].linear, linear);
    }

private:
    struct Plan {
        Area area;
        bool input_apart = false;
        int readers = 0;
    };

    [[nodiscard]] const FilterStep& step(std::size_t index) const { return job_->filter->steps[index - 1]; }
    [[nodiscard]] glm::dmat2 spread(const Blur& blur) const { return (placed_ * Affine::scale(blur.deviation)).linear; }
    [[nodiscard]] Vec2 shift(const Offset& offset) const { return placed_.linear * offset.shift; }

    [[nodiscard]] static Area before_blur(const Area& area, const glm::dmat2& spread) {
        return Area::around(area.box().grown(Affine{spread}.disc_extent() * blur_reach + 2.0));
    }

    [[nodiscard]] static Area before_shift(const Area& area, Vec2 shift) {
        return Area::around({area.box().min - shift, area.box().max - shift});
    }

    void need(std::size_t index, const Area& area) {
        Box2 box = plans_[index].area.box();
        box.include(area.within(Area::around(inked_[index])).box());
        plans_[index].area = Area::around(box);
        ++plans_[index].readers;
    }

    void plan(std::size_t last, const Area& area) {
        plans_.resize(last + 1);
        results_.resize(last + 1);
        need(last, area);
        for (std::size_t i = last; i > 0; --i) {
            Plan& plan = plans_[i];
            Area reads = plan.area;
            if (const auto* blur = std::get_if<Blur>(&step(i).operation)) {
                reads = before_blur(plan.area, spread(*blur));
                const double deviation = largest_magnitude(Affine{spread(*blur)}.disc_extent());
                const double read_pixels = reads.within(Area::around(inked_[step(i).inputs[0]])).pixel_count();
                plan.input_apart = deviation > 32 * widest_blur ||
                                   (deviation > 2 * widest_blur && read_pixels > 2 * plan.area.pixel_count() + 4e6);
            } else if (const auto* offset = std::get_if<Offset>(&step(i).operation)) {
                reads = before_shift(plan.area, shift(*offset));
                plan.input_apart = largest_magnitude(shift(*offset)) > longest_shift;
            }
            for (std::size_t k = 0; k < step(i).input_count() && !plan.input_apart && !plan.area.empty(); ++k) {
                need(step(i).inputs[k], reads);
            }
        }
    }

    /// Its last reader takes a result away.
    [[nodiscard]] Layer input(std::size_t index, std::size_t which) {
        const std::size_t from = step(index).inputs[which];
        Result& result = results_[from];
        return converted(--plans_[from].readers == 0 ? std::move(result.layer) : result.layer, result.linear,
                         step(index).linear);
    }

    /// The input as it is after `change` to the pixels.
    [[nodiscard]] Layer input_apart(std::size_t index, const Affine& change, const Area& area) const {
        return Evaluation{*job_, change * to_pixels_}.result(step(index).inputs[0], area, step(index).linear);
    }

    [[nodiscard]] Result apply(std::size_t index) {
        const auto& operation = step(index).operation;
        return {std::visit([&](const auto& each) { return this->apply(each, index, plans_[index].area); }, operation),
                step(index).linear && !std::holds_alternative<Flood>(operation)};
    }

    [[nodiscard]] Layer apply(const Blur& blur, std::size_t index, const Area& area) {
        if (!plans_[index].input_apart) {
            return blurred(input(index, 0), spread(blur), area);
        }
        const Vec2 factor = glm::max(Affine{spread(blur)}.disc_extent() / widest_blur, 1.0);
        const Affine shrink = Affine::scale(1.0 / factor);
        const glm::dmat2 coarse_spread = shrink.linear * spread(blur);
        const Area coarse = before_enlarging(area, factor);
        const Layer source = input_apart(index, shrink, before_blur(coarse, coarse_spread));
        return enlarged(blurred(source, coarse_spread, coarse), factor, area);
    }

    [[nodiscard]] Layer apply(const Offset& offset, std::size_t index, const Area& area) {
        if (!plans_[index].input_apart) {
            return shifted(input(index, 0), shift(offset), area);
        }
        const Vec2 whole = glm::floor(shift(offset));
        const Vec2 rest = shift(offset) - whole;
        return shifted(input_apart(index, Affine::translate(whole), before_shift(area, rest)), rest, area);
    }

    [[nodiscard]] static Layer apply(const Flood& flood, std::size_t /*index*/, const Area& area) {
        return Layer::of(area, [&](glm::ivec2) { return flood.color.premultiplied(); });
    }

    [[nodiscard]] Layer apply(const ColorMatrix& matrix, std::size_t index, const Area& area) {
        const Layer source = input(index, 0);
        return Layer::of(area, [&](glm::ivec2 pixel) { return transformed(matrix, source.at(pixel)); });
    }

    template <class Mode> [[nodiscard]] Layer apply(const Mode& mode, std::size_t index, const Area& area) {
        const Layer first = input(index, 0);
        const Layer second = input(index, 1);
        return Layer::of(area, [&](glm::ivec2 pixel) { return mixed(mode, first.at(pixel), second.at(pixel)); });
    }

    Job* job_;
    Affine to_pixels_;
    Affine placed_; ///< From the filter's coordinates to pixels.
    std::vector<Box2> inked_;
    std::vector<Plan> plans_;
    std::vector<Result> results_;
};

} // namespace

Layer filtered(const Filter& filter, const Content& source, const Drawing& draw, const Affine& to_pixels,
               const Area& area) {
    Job job{&filter, source, &draw};
    return Evaluation{job, to_pixels}.result(filter.steps.size(), area, false);
}

} // namespace curvet::reference
