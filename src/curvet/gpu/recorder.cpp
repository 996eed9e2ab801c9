#include "curvet/gpu/recorder.hpp"

#include <algorithm>
#include <utility>

namespace curvet::gpu {
namespace {

using Usage = vk::BufferUsageFlagBits;

/// No device asks more of the offset of any kind of buffer.
constexpr std::size_t alignment = 256;

void write(const Slice& slice, std::span<const std::byte> bytes) {
    std::ranges::copy(bytes, slice.page->mapped<std::byte>(slice.offset).begin());
}

} // namespace

Recorder::Recorder(const Device& device, std::size_t frames_in_flight)
    : device_(&device), staging_(device, Usage::eTransferSrc, Residence::host, alignment) {
    frames_.reserve(frames_in_flight);
    for (std::size_t i = 0; i < frames_in_flight; ++i) {
        frames_.push_back({{device, Usage::eUniformBuffer | Usage::eUniformTexelBuffer | Usage::eIndexBuffer,
                            Residence::host, alignment},
                           DescriptorSets{device}});
    }
}

void Recorder::begin_frame() {
    ++frame_number_;
    frame().sets.reset();
    // Views go before their buffers.
    while (!frame().kept.empty()) {
        frame().kept.pop_back();
    }
    frame().preparations.clear();
    frame().temporaries.rewind();
}

void Recorder::abandon() {
    steps_.clear();
    preparations_.insert(preparations_.begin(), frame().preparations.begin(), frame().preparations.end());
}

void Recorder::flush(const Commands& commands, const Step& first) {
    for (Step& preparation : std::exchange(preparations_, {})) {
        frame().preparations.emplace_back(std::move(preparation))(commands);
    }
    full_barrier(commands);
    first(commands);
    for (const Step& step : std::exchange(steps_, {})) {
        step(commands);
        full_barrier(commands);
    }
}

void Recorder::upload(const Slice& target, std::span<const std::byte> bytes) {
    if (target.page->is_mapped()) {
        uploaded_bytes += bytes.size();
        write(target, bytes);
        return;
    }
    prepare([target, source = stage(bytes)](const Commands& commands) {
        commands.copyBuffer(source.page->handle(), target.page->handle(),
                            vk::BufferCopy{source.offset, target.offset, source.size});
    });
}

Slice Recorder::stage(std::span<const std::byte> bytes) {
    uploaded_bytes += bytes.size();
    Slice source = staging_.allocate(bytes.size());
    write(source, bytes);
    return source;
}

Slice Recorder::temporary(std::span<const std::byte> bytes) {
    Slice slice = frame().temporaries.allocate(std::max<std::size_t>(bytes.size(), 16));
    write(slice, bytes);
    keep(slice.page);
    return slice;
}

vk::BufferView Recorder::texels(const Slice& slice, vk::Format format) {
    keep(slice.page);
    return keep_handle(device_->handle().createBufferView(
        {.buffer = slice.page->handle(), .format = format, .offset = slice.offset, .range = slice.size}));
}

ConstantTable::ConstantTable(Recorder& recorder, std::span<const std::byte> bytes, vk::Format format)
    : buffer_(std::make_shared<const Buffer>(recorder.device(), bytes.size(),
                                             Usage::eUniformTexelBuffer | Usage::eTransferDst, Residence::device)),
      view_(recorder.device().handle().createBufferView(
          {.buffer = buffer_->handle(), .format = format, .range = VK_WHOLE_SIZE})) {
    recorder.upload({buffer_, 0, bytes.size()}, bytes);
}

} // namespace curvet::gpu
