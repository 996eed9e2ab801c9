#include "curvet/gpu/buffer.hpp"

#include <algorithm>
#include <utility>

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

Slice Arena::allocate(std::size_t size) {
    constexpr std::size_t page_size = std::size_t{4} << 20;
    if (size > page_size) {
        return {std::make_shared<const Buffer>(*device_, size, usage_, residence_), 0, size};
    }
    if (!page_ || used_ + size > page_size) {
        page_ = std::make_shared<const Buffer>(*device_, page_size, usage_, residence_);
        used_ = 0;
    }
    return {page_, std::exchange(used_, used_ + (size + alignment_ - 1) / alignment_ * alignment_), size};
}

} // namespace curvet::gpu
