#include "curvet/formats/read_options.hpp"

#include "curvet/scene/errors.hpp"

#include <fmt/format.h>

namespace curvet {

void Origin::fail(std::size_t line, std::string_view message) const {
    throw InputError(fmt::format("{}:{}: {}", name, line, message));
}

void Origin::unsupported(std::size_t line, std::string_view feature) const {
    if (!options.on_unsupported) {
        fail(line, fmt::format("{} is not supported (--skip-unsupported leaves it out)", feature));
    }
    options.on_unsupported(fmt::format("{}:{}: left out {}", name, line, feature));
}

void Origin::unusable(std::size_t line, std::string_view thing, std::string_view reason) const {
    if (!options.on_unsupported) {
        fail(line, fmt::format("cannot use {}: {} (--skip-unsupported leaves it out)", thing, reason));
    }
    options.on_unsupported(fmt::format("{}:{}: left out {}: {}", name, line, thing, reason));
}

void Origin::warn(std::size_t line, std::string_view message) const {
    if (options.on_warning) {
        options.on_warning(fmt::format("{}:{}: {}", name, line, message));
    }
}

} // namespace curvet
