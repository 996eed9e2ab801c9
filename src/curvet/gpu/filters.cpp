#include "curvet/gpu/filters.hpp"

#include "curvet/scene/ink.hpp"

#include <algorithm>

namespace curvet::gpu {
namespace {

// An input that would make a layer wider than this, or whose blur is, is worked out by itself: on coarser pixels for a
// blur, and already moved for an offset.
constexpr int widest_shared_layer = 6144;
constexpr double widest_fine_blur = 64;
constexpr double coarse_blur = 16;

constexpr int widest_layer = 8192;
constexpr int most_evaluations = 256;

double pixel_count(const Rect& area) { return static_cast<double>(area.size().x) * area.size().y; }

/// The pixels that interpolating reads for an area.
Rect read_by(const Rect& area, const Affine& resampling) {
    return Rect::around(resampling(area.box()).grown(Vec2{0.5}));
}

Rect read_by_blur(const Rect& area, const glm::dmat2& spread) {
    return Rect::around(area.box().grown(Affine{spread}.disc_extent() * (blur_reach + 1) + 2.0));
}

Operation resampled(Layer input, const Affine& resampling) {
    return {.kind = op_resample, .inputs = {std::move(input)}, .resampling = resampling};
}

/// A Gaussian along multiples of `step`, in which the variance is measured.
Operation line_blur(Layer input, Vec2 step, double variance) {
    const double taps = variance > 1e-4 ? std::ceil((blur_reach - 0.5) * std::sqrt(variance)) : 0;
    return {.kind = op_blur,
            .inputs = {std::move(input)},
            .factors = {glm::vec4{step, taps, taps > 0 ? 0.5 / variance : 0}}};
}

Vec2 reach_of(const Operation& blur) {
    return glm::abs(Vec2{blur.factors[0]}) * static_cast<double>(blur.factors[0].z) + 1.0;
}

/// The last pass of a blur, after running the others. A wide one is done on pixels that are halved until its deviation
/// is between 3 and 6 of them. Any blur is then one along a line that is nearer its longer axis, and one across.
Operation blurred(LayerPass& pass, Layer layer, const glm::dmat2& spread, const Rect& area) {
    glm::dmat2 covariance = spread * glm::transpose(spread);
    const auto variance_in_line = [&](int axis) {
        const double across = covariance[1 - axis][1 - axis];
        return covariance[axis][axis] - (across > 0 ? covariance[0][1] * covariance[0][1] / across : 0);
    };
    Vec2 block{1.0};
    while (!layer.area.empty() && std::max(variance_in_line(0), variance_in_line(1)) >= 36) {
        const Vec2 factor{variance_in_line(0) >= 36 ? 2 : 1, variance_in_line(1) >= 36 ? 2 : 1};
        const Affine shrink = Affine::scale(1.0 / factor);
        const Rect coarse = Rect::around(shrink(layer.area.box()));
        layer = pass.result(resampled(layer, Affine::scale(factor)), SurfaceKind::filter, coarse);
        covariance = shrink.linear * covariance * shrink.linear;
        block *= factor;
    }
    // The means of blocks have blurred by a variance of 1/12, and interpolating between them will add 1/6.
    covariance -= Affine::scale(0.25 - 0.25 / (block * block)).linear;
    const int major = covariance[1][1] > covariance[0][0] ? 1 : 0;
    const double variance = covariance[major][major];
    Operation along = line_blur({}, variance > 0 ? covariance[major] / variance : Vec2{0.0}, variance);
    Operation across = line_blur({}, glm::dmat2{1.0}[1 - major], variance_in_line(1 - major));

    const Affine to_blocks = Affine::scale(1.0 / block);
    const Rect wanted = block == Vec2{1.0} ? area : read_by(area, to_blocks);
    const Rect between =
        Rect::around(wanted.box().grown(reach_of(across))) & Rect::around(layer.area.box().grown(reach_of(along)));
    along.inputs[0] = std::move(layer);
    across.inputs[0] = pass.result(along, SurfaceKind::filter, between);
    return block == Vec2{1.0} ? across : resampled(pass.result(across, SurfaceKind::filter, wanted), to_blocks);
}

Operation operation_of(const ColorMatrix& matrix) {
    Operation operation{.kind = op_matrix};
    for (std::size_t i = 0; i < matrix.rows.size(); ++i) {
        operation.factors.at(i % 5)[static_cast<int>(i / 5)] = matrix.rows.at(i);
    }
    return operation;
}

Operation operation_of(const Flood& flood) { return {.kind = op_color, .factors = {flood.color.premultiplied()}}; }
Operation operation_of(Composite mode) { return {.kind = op_composite, .mode = static_cast<std::uint32_t>(mode)}; }
Operation operation_of(Blend mode) { return {.kind = op_blend, .mode = static_cast<std::uint32_t>(mode)}; }

Operation operation_of(const Arithmetic& arithmetic) {
    const auto& [product, first, second, constant] = arithmetic.k;
    return {.kind = op_arithmetic, .factors = {glm::vec4{product, first, second, constant}}};
}

struct Task {
    LayerPass* pass;
    const Filter* filter;
    const FilterSource* source;
    int evaluations = 0;
};

/// A filter's steps on one grid of pixels. They are numbered as their inputs count them.
class Graph {
public:
    /// `change` takes the source's pixels to these.
    Graph(Task& task, const Affine& change)
        : task_(&task), change_(change), placed_(change * task.source->to_pixels * task.filter->transform) {
        const Box2& ink = task.source->ink;
        for (const Box2& box : InkBounds{change * task.source->to_pixels, 1}.of(
                 *task.filter, ink.empty() ? ink : change(ink).grown(Vec2{1.0}))) {
            nodes_.push_back({.ink = Rect::around(box)});
        }
    }

    [[nodiscard]] Layer evaluate(std::size_t last, const Rect& area, bool linear) {
        nodes_[last].area = area & nodes_[last].ink;
        for (std::size_t index = last; index > 0; --index) {
            ask_for_inputs(index);
        }
        if (++task_->evaluations > most_evaluations || std::ranges::any_of(nodes_, [](const Node& node) {
                return largest_magnitude(Vec2{node.area.size()}) > widest_layer;
            })) {
            throw InputError("a filter has too many steps that reach far beyond the picture");
        }
        for (std::size_t index = 0; index <= last; ++index) {
            if (!nodes_[index].area.empty()) {
                run(index);
            }
        }
        return result(last, linear);
    }

private:
    struct Node {
        Rect ink{};
        Rect area{};
        bool has_own_input = false;
        std::size_t last_reader = 0;
        std::array<Layer, 2> results{}; ///< In sRGB values and in linear light, as far as they have been made.
    };

    [[nodiscard]] const FilterStep& step(std::size_t index) const { return task_->filter->steps[index - 1]; }
    [[nodiscard]] glm::dmat2 spread_of(const Blur& blur) const {
        return (placed_ * Affine::scale(blur.deviation)).linear;
    }
    [[nodiscard]] Vec2 shift_of(const Offset& offset) const { return placed_.linear * offset.shift; }

    void ask_for_inputs(std::size_t index) {
        Node& node = nodes_[index];
        if (node.area.empty()) {
            return;
        }
        const Node& first = nodes_[step(index).inputs[0]];
        const auto spreads_too_far = [&](const Rect& read) {
            return largest_magnitude(Vec2{(first.area | (read & first.ink)).size()}) > widest_shared_layer;
        };
        Rect read = node.area;
        if (const auto* blur = std::get_if<Blur>(&step(index).operation)) {
            read = read_by_blur(node.area, spread_of(*blur));
            const double deviation = largest_magnitude(Affine{spread_of(*blur)}.disc_extent());
            const bool is_wasteful = pixel_count(read & first.ink) > 2 * pixel_count(node.area) + 1e6;
            node.has_own_input =
                spreads_too_far(read) || deviation > (is_wasteful ? widest_fine_blur : 16 * widest_fine_blur);
        } else if (const auto* offset = std::get_if<Offset>(&step(index).operation)) {
            read = read_by(node.area, Affine::translate(-shift_of(*offset)));
            node.has_own_input = spreads_too_far(read) || largest_magnitude(shift_of(*offset)) > widest_layer;
        }
        for (std::size_t i = 0; i < step(index).input_count() && !node.has_own_input; ++i) {
            Node& input = nodes_[step(index).inputs.at(i)];
            input.area = input.area | (read & input.ink);
            input.last_reader = std::max(input.last_reader, index);
        }
    }

    void run(std::size_t index) {
        Node& node = nodes_[index];
        Box2 region = task_->filter->region;
        Operation operation;
        bool linear = false;
        if (index == 0) {
            operation.inputs[0] = task_->source->draw(change_ * task_->source->to_pixels, node.area);
            if (region.contains(placed_.inverse()(node.area.box()))) {
                node.results[0] = std::move(operation.inputs[0]);
                return;
            }
        } else {
            operation =
                std::visit([&](const auto& kind) { return this->last_pass(kind, index); }, step(index).operation);
            region = intersection(region, step(index).region);
            linear = step(index).linear && operation.kind != op_color;
        }
        operation.region = {region, placed_.inverse()};
        node.results.at(linear ? 1 : 0) = task_->pass->result(operation, SurfaceKind::filter, node.area);
        for (std::size_t i = 0; index > 0 && i < step(index).input_count(); ++i) {
            if (Node& input = nodes_[step(index).inputs.at(i)]; input.last_reader == index) {
                input.results = {};
            }
        }
    }

    [[nodiscard]] Layer result(std::size_t index, bool linear) {
        auto& [srgb, light] = nodes_[index].results;
        Layer& wanted = linear ? light : srgb;
        if (const Layer& other = linear ? srgb : light; !wanted.surface) {
            wanted = task_->pass->result({.kind = linear ? op_to_linear : op_to_srgb, .inputs = {other}},
                                         SurfaceKind::filter, other.area);
        }
        return wanted;
    }

    [[nodiscard]] Layer input(std::size_t index, std::size_t which) {
        return result(step(index).inputs.at(which), step(index).linear);
    }

    [[nodiscard]] Layer own_input(std::size_t index, const Affine& change, const Rect& area) const {
        return Graph{*task_, change * change_}.evaluate(step(index).inputs[0], area, step(index).linear);
    }

    [[nodiscard]] Operation last_pass(const Blur& blur, std::size_t index) {
        LayerPass& pass = *task_->pass;
        const Rect& area = nodes_[index].area;
        if (!nodes_[index].has_own_input) {
            return blurred(pass, input(index, 0), spread_of(blur), area);
        }
        const Affine shrink = Affine::scale(glm::min(coarse_blur / Affine{spread_of(blur)}.disc_extent(), 1.0));
        const glm::dmat2 spread = shrink.linear * spread_of(blur);
        const Rect coarse = read_by(area, shrink);
        const Operation last = blurred(pass, own_input(index, shrink, read_by_blur(coarse, spread)), spread, coarse);
        return resampled(pass.result(last, SurfaceKind::filter, coarse), shrink);
    }

    [[nodiscard]] Operation last_pass(const Offset& offset, std::size_t index) {
        if (!nodes_[index].has_own_input) {
            return resampled(input(index, 0), Affine::translate(-shift_of(offset)));
        }
        const Vec2 whole = glm::round(shift_of(offset));
        const Affine rest = Affine::translate(whole - shift_of(offset));
        return resampled(own_input(index, Affine::translate(whole), read_by(nodes_[index].area, rest)), rest);
    }

    template <class Kind> [[nodiscard]] Operation last_pass(const Kind& kind, std::size_t index) {
        Operation operation = operation_of(kind);
        for (std::size_t i = 0; i < step(index).input_count(); ++i) {
            operation.inputs.at(i) = input(index, i);
        }
        return operation;
    }

    Task* task_;
    Affine change_;
    Affine placed_; ///< From the filter's coordinates to these pixels.
    std::vector<Node> nodes_;
};

} // namespace

Layer filtered(LayerPass& pass, const Filter& filter, const FilterSource& source, const Rect& area) {
    Task task{&pass, &filter, &source};
    return Graph{task, {}}.evaluate(filter.steps.size(), area, false);
}

} // namespace curvet::gpu
