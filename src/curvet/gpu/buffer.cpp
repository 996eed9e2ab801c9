#include "curvet/gpu/buffer.hpp"

#include <algorithm>

namespace curvet::gpu {

Buffer::Buffer(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Residence residence)
    : size_(size), buffer_(device.handle().createBuffer({.size = std::max<std::size_t>(size, 4), .usage = usage})) {
    using Memory = vk::MemoryPropertyFlagBits;
    const vk::MemoryRequirements needs = buffer_.getMemoryRequirements();
    if (residence == Residence::host) {
        memory_ = device.allocate(needs, Memory::eHostVisible | Memory::eHostCoherent, Memory::eHostCached);
        mapped_ = memory_.mapMemory(0, VK_WHOLE_SIZE);
    } else {
        memory_ = device.allocate(needs, {}, Memory::eDeviceLocal);
    }
    buffer_.bindMemory(*memory_, 0);
}

Upload::Upload(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Residence residence)
    : device_(&device), target_(device, size, usage | vk::BufferUsageFlagBits::eTransferDst, residence),
      staging_(device, std::min(size, std::size_t{4} << 20), vk::BufferUsageFlagBits::eTransferSrc, Residence::host) {}

void Upload::append(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const std::size_t count = std::min(bytes.size(), staging_.size() - staged_);
        std::ranges::copy(bytes.first(count), staging_.mapped<std::byte>().subspan(staged_).begin());
        bytes = bytes.subspan(count);
        staged_ += count;
        if (staged_ == staging_.size()) {
            flush();
        }
    }
}

Buffer Upload::finish() && {
    flush();
    return std::move(target_);
}

void Upload::flush() {
    if (staged_ > 0) {
        device_->run([&](const vk::raii::CommandBuffer& commands) {
            commands.copyBuffer(staging_.handle(), target_.handle(),
                                vk::BufferCopy{.dstOffset = sent_, .size = staged_});
        });
        sent_ += std::exchange(staged_, 0);
    }
}

} // namespace curvet::gpu
