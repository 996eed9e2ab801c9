#pragma once

#include "curvet/gpu/fill_pass.hpp"
#include "curvet/gpu/layer_pass.hpp"
#include "curvet/gpu/resident.hpp"
#include "curvet/gpu/ribbon_pass.hpp"
#include "curvet/gpu/stroke_pass.hpp"

namespace curvet::gpu {

/// All that draws on one device, whatever the scene.
struct Engine {
    Engine(const Device& device, std::size_t frames_in_flight, const ShaderSource& shaders, bool ignore_driver_faults)
        : rules(rules_for(device, ignore_driver_faults)), recorder(device, frames_in_flight), surfaces(recorder),
          targets(recorder, surfaces), store(recorder, rules.any() ? Residence::host : Residence::device),
          strokes(recorder, surfaces, rules, shaders), fills(recorder, targets, shaders, rules.limit_vertices),
          layers(recorder, surfaces, targets, shaders), shaders_(shaders) {}
    Engine(const Engine&) = delete;
    Engine(Engine&&) = delete;
    Engine& operator=(const Engine&) = delete;
    Engine& operator=(Engine&&) = delete;
    ~Engine() = default;

    /// See Recorder::begin_frame().
    void begin_frame() {
        recorder.begin_frame();
        surfaces.trim();
    }

    /// Records the steps that `add_steps` adds.
    template <class AddSteps> void record(const Commands& commands, const AddSteps& add_steps) {
        try {
            fills.begin(commands);
            add_steps();
            fills.flush();
        } catch (...) {
            recorder.abandon();
            throw;
        }
    }

    void add_background(const Layer& layer, Color color) {
        if (color.a > 0) {
            layers.apply({.kind = op_color, .factors = {color.premultiplied()}}, ColorTarget::of(layer), layer.area,
                         Output::behind);
        }
    }

    /// Most scenes do without its pipelines.
    [[nodiscard]] RibbonPass& ribbons() {
        return ribbons_ ? *ribbons_ : ribbons_.emplace(recorder, surfaces, layers, shaders_);
    }

    DrawRules rules;
    Recorder recorder;
    SurfacePool surfaces;
    ColorTargets targets;
    GeometryStore store;
    StrokePass strokes;
    FillPass fills;
    LayerPass layers;

private:
    [[nodiscard]] static DrawRules rules_for(const Device& device, bool ignore_driver_faults) {
        const bool software = device.info().kind == "software" && !ignore_driver_faults;
        return {.limit_vertices = software,
                .seal = software && device.ordering() == Ordering::raster_order,
                .one_path_at_a_time = device.ordering() == Ordering::barriers};
    }

    ShaderSource shaders_;
    std::optional<RibbonPass> ribbons_;
};

} // namespace curvet::gpu
