#pragma once

#include <stdexcept>

namespace curvet {

/// A file, scene or request that cannot be used. The message says where and why.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// No usable Vulkan device, or one that failed.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace curvet
