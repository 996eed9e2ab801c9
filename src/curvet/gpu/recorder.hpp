#pragma once

#include "curvet/gpu/buffer.hpp"
#include "curvet/gpu/descriptors.hpp"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace curvet::gpu {

using Commands = vk::raii::CommandBuffer;

/// Collects a frame's commands, and keeps what they use for as long as the device may be running them.
///
/// Commands wait in a list, so that work which is found to be needed late can still be recorded before them.
class Recorder {
public:
    using Step = std::function<void(const Commands&)>;

    Recorder(const Device& device, std::size_t frames_in_flight);

    [[nodiscard]] const Device& device() const { return *device_; }

    /// The device must have finished the frame that began `frames_in_flight` frames ago.
    void begin_frame();

    /// Runs after all that was added before it, and sees the results.
    void add(Step step) { steps_.push_back(std::move(step)); }

    /// Readies a new resource before any waiting step runs. It must hold on to that resource.
    void prepare(Step step) { preparations_.push_back(std::move(step)); }

    /// Records the waiting preparations, then `first`, then the waiting steps.
    void flush(const Commands& commands, const Step& first);

    /// Drops the steps of a picture that failed. This frame's preparations wait again, since its commands may never
    /// run.
    void abandon();

    /// Fills a new slice before any waiting step runs.
    void upload(const Slice& target, std::span<const std::byte> bytes);

    /// A copy for a preparation to read.
    [[nodiscard]] Slice stage(std::span<const std::byte> bytes);

    /// A copy that the device can read during this frame.
    [[nodiscard]] Slice temporary(std::span<const std::byte> bytes);

    /// A view that lasts for this frame.
    [[nodiscard]] vk::BufferView texels(const Slice& slice, vk::Format format);

    /// Holds on to something until the device is done with this frame.
    void keep(std::shared_ptr<const void> object) { frame().kept.push_back(std::move(object)); }

    template <class Handle> [[nodiscard]] auto keep_handle(Handle handle) {
        const auto kept = std::make_shared<const Handle>(std::move(handle));
        keep(kept);
        return **kept;
    }

    void bind(const Commands& commands, const Layout& layout, std::initializer_list<Resource> resources) {
        frame().sets.bind(commands, layout, resources);
    }

    /// Counts from 0, and only grows.
    [[nodiscard]] std::size_t frame_number() const { return frame_number_; }

    /// Totals, for statistics.
    std::size_t draw_calls = 0;
    std::size_t uploaded_bytes = 0;

private:
    struct FrameResources {
        Arena temporaries;
        DescriptorSets sets;
        std::vector<std::shared_ptr<const void>> kept{};
        std::vector<Step> preparations{}; ///< That were recorded.
    };

    [[nodiscard]] FrameResources& frame() { return frames_[frame_number_ % frames_.size()]; }

    const Device* device_;
    std::vector<FrameResources> frames_;
    std::size_t frame_number_ = 0;
    Arena staging_;
    std::vector<Step> preparations_;
    std::vector<Step> steps_;
};

/// A table that never changes, as a uniform texel buffer.
class ConstantTable {
public:
    ConstantTable(Recorder& recorder, std::span<const std::byte> bytes, vk::Format format);

    [[nodiscard]] vk::BufferView view() const { return *view_; }

private:
    std::shared_ptr<const Buffer> buffer_;
    vk::raii::BufferView view_;
};

} // namespace curvet::gpu
