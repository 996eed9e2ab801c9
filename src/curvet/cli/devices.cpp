#include "curvet/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace curvet::cli {
namespace {

Exit list() {
    bool any_usable = false;
    std::size_t index = 0;
    for (const DeviceInfo& device : list_devices()) {
        std::vector<std::string_view> orderings;
        orderings.reserve(device.orderings.size());
        for (const Ordering ordering : device.orderings) {
            orderings.push_back(ordering_names.at(static_cast<std::size_t>(ordering)));
        }
        print(fmt::format("{}: {}\n   {}, Vulkan {}, driver {}\n   {}\n", index++, device.name, device.kind,
                          device.vulkan_version, device.driver,
                          device.missing.empty()
                              ? fmt::format("usable; orders fragments by {}", fmt::join(orderings, " or "))
                              : "not usable: it lacks " + device.missing));
        any_usable |= device.missing.empty();
    }
    return any_usable ? Exit::done : Exit::device_error;
}

} // namespace

Action define_devices(CLI::App& /*app*/) { return list; }

} // namespace curvet::cli
