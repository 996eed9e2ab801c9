#pragma once

#include "curvet/gpu/device.hpp"

#include <cstddef>
#include <span>

namespace curvet::gpu {

enum class Residence : std::uint8_t { device, host };

class Buffer {
public:
    Buffer(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Residence residence);

    [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
    [[nodiscard]] std::size_t size() const { return size_; }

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

/// Fills a new buffer from front to back, through a small staging buffer.
class Upload {
public:
    Upload(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Residence residence);

    void append(std::span<const std::byte> bytes);
    [[nodiscard]] Buffer finish() &&;

private:
    void flush();

    const Device* device_;
    Buffer target_;
    Buffer staging_;
    std::size_t staged_ = 0;
    std::size_t sent_ = 0;
};

} // namespace curvet::gpu
