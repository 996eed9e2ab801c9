#include "curvet/validate/driver/large_draws.hpp"

#include "curvet/validate/driver/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace curvet::driver {
namespace {

struct Trial {
    const char* name;
    float level;
    std::size_t patches;
    bool needs_primitives;
    Fault (*check)(std::span<const Vertex> vertices, std::span<const Vertex> alone, std::size_t patches);
};

/// It asks nothing of the patches' order, which has a trial of its own.
Fault check_primitives(std::span<const Vertex> vertices, std::span<const Vertex> alone, std::size_t patches) {
    std::vector<std::size_t> seen(patches);
    for (const Vertex& vertex : vertices) {
        if (vertex.patch >= patches) {
            return "a vertex belongs to no patch";
        }
        ++seen[vertex.patch];
    }
    for (std::size_t first = 0; first + 2 < vertices.size(); first += 3) {
        const auto [low, high] =
            std::minmax({vertices[first].patch, vertices[first + 1].patch, vertices[first + 2].patch});
        if (low != high) {
            return fmt::format("a triangle joins patch {} to patch {}, as when vertex indices wrap", high, low);
        }
    }
    const auto wrong = std::ranges::find_if(seen, [&](std::size_t count) { return count != alone.size(); });
    if (wrong != seen.end()) {
        return fmt::format("patch {} has {} triangles, not {}", wrong - seen.begin(), *wrong / 3, alone.size() / 3);
    }
    return {};
}

Fault check_primitive_ids(std::span<const Vertex> vertices, std::span<const Vertex> /*alone*/,
                          std::size_t /*patches*/) {
    const auto wrong =
        std::ranges::find_if(vertices, [](const Vertex& vertex) { return vertex.primitive_id != vertex.patch; });
    if (wrong != vertices.end()) {
        return fmt::format("the evaluation shader of patch {} sees gl_PrimitiveID = {}", wrong->patch,
                           wrong->primitive_id);
    }
    return {};
}

Fault check_order(std::span<const Vertex> vertices, std::span<const Vertex> /*alone*/, std::size_t /*patches*/) {
    const auto wrong = std::ranges::is_sorted_until(vertices, {}, &Vertex::patch);
    if (wrong != vertices.end()) {
        return fmt::format("patch {} comes after patch {}", wrong->patch, std::prev(wrong)->patch);
    }
    return {};
}

Check run(const Tessellator& tessellator, const Trial& trial) {
    if (trial.needs_primitives && !tessellator.shows_primitives) {
        return {trial.name, Status::skip, "this needs transform feedback"};
    }
    const Levels levels = Levels::all(trial.level);
    const std::vector<Vertex> alone = tessellator.draw({}, std::vector{levels});
    const auto fault_with = [&](std::size_t patches) {
        return trial.check(tessellator.draw({}, std::vector(patches, levels)), alone, patches);
    };
    const std::size_t each = model({}, levels, tessellator.max_level).vertices;

    // Doubling first keeps away from draws far beyond a fault, which can be very slow.
    std::size_t good = 0;
    std::size_t bad = 2;
    Fault fault;
    while (!(fault = fault_with(bad))) {
        if (bad == trial.patches) {
            return {trial.name, Status::pass,
                    fmt::format("holds for {} patches and {} vertices in one draw", bad, bad * each)};
        }
        good = std::exchange(bad, std::min(2 * bad, trial.patches));
    }
    while (good + 1 < bad) {
        const std::size_t middle = (good + bad) / 2;
        const Fault smaller = fault_with(middle);
        (smaller ? bad : good) = middle;
        fault = smaller ? smaller : fault;
    }
    return {trial.name, Status::fail,
            fmt::format("the smallest draw that fails has {} patches of {}, which make {} vertices: {}", bad,
                        describe({}, levels), bad * each, fault.value_or(""))};
}

} // namespace

Subject check_large_draws(const Tessellator& tessellator) {
    // The last two stay under 65,536 vertices, so that a wrap of the indices is found once.
    return {"large draws",
            {run(tessellator, {"vertex count", 16, 1000, true, check_primitives}),
             run(tessellator, {"primitive id", 1, 16'000, false, check_primitive_ids}),
             run(tessellator, {"patch order", 1, 16'000, true, check_order})}};
}

} // namespace curvet::driver
