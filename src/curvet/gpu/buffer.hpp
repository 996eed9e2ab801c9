#pragma once

#include "curvet/gpu/device.hpp"

#include <cstddef>
#include <memory>
#include <span>

namespace curvet::gpu {

enum class Residence : std::uint8_t { device, host };

class Buffer {
public:
    Buffer(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Residence residence);

    [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] bool is_mapped() const { return mapped_ != nullptr; }

    /// The contents of a buffer that resides on the host.
    template <class T> [[nodiscard]] std::span<T> mapped(std::size_t byte_offset = 0) const {
        void* start = static_cast<std::byte*>(mapped_) + byte_offset;
        return {static_cast<T*>(start), (size_ - byte_offset) / sizeof(T)};
    }

private:
    std::size_t size_;
    vk::raii::DeviceMemory memory_{nullptr};
    vk::raii::Buffer buffer_;
    void* mapped_ = nullptr;
};

/// A part of a buffer, which it keeps alive.
struct Slice {
    std::shared_ptr<const Buffer> page{};
    std::size_t offset = 0;
    std::size_t size = 0;

    [[nodiscard]] vk::DescriptorBufferInfo descriptor() const { return {page->handle(), offset, size}; }
};

/// Hands out slices of a few large buffers, since a device may allow only 4,096 allocations.
class Arena {
public:
    Arena(const Device& device, vk::BufferUsageFlags usage, Residence residence, std::size_t alignment)
        : device_(&device), usage_(usage), residence_(residence), alignment_(alignment) {}

    /// A page is freed with the last of its slices.
    [[nodiscard]] Slice allocate(std::size_t size);

    /// Uses the current page again from its start. Its earlier slices must be out of use.
    void rewind() { used_ = 0; }

private:
    const Device* device_;
    vk::BufferUsageFlags usage_;
    Residence residence_;
    std::size_t alignment_;
    std::shared_ptr<const Buffer> page_;
    std::size_t used_ = 0;
};

} // namespace curvet::gpu
