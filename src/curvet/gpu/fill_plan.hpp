#pragma once

#include "curvet/gpu/buffer.hpp"
#include "curvet/gpu/outline.hpp"
#include "curvet/gpu/rect.hpp"

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace curvet::gpu {

// The CPU's share of a fill: it culls chunks, and gives the rest room for their results. See shaders/fill.glsl.

using Texel = glm::u32vec4;

/// An outline on the device, and how it lands on the picture.
struct PlacedOutline {
    std::span<const Chunk> chunks{};
    std::span<const Slice> segments{}; ///< Each holds the chunks that start within segments_per_slice.
    Placement placement{};
    std::uint32_t flags = 0;
};

/// How many entries some work needs, or may have, in each buffer.
struct FillSizes {
    std::size_t tables = 0;
    std::size_t grid = 0;
    std::size_t crossings = 0;
    std::size_t edge_pixels = 0;

    [[nodiscard]] FillSizes operator+(const FillSizes& other) const {
        return {tables + other.tables, grid + other.grid, crossings + other.crossings, edge_pixels + other.edge_pixels};
    }

    [[nodiscard]] bool within(const FillSizes& most) const {
        return tables <= most.tables && grid <= most.grid && crossings <= most.crossings &&
               edge_pixels <= most.edge_pixels;
    }
};

[[nodiscard]] inline glm::ivec2 blocks_of(const Rect& area) { return (area.size() + run_length - 1) / run_length; }

[[nodiscard]] inline std::uint32_t pack_pair(glm::ivec2 pair) {
    return static_cast<std::uint32_t>(pair.x | pair.y << 16);
}

/// The work of one fill within a rectangle. Its memory is used again for the next.
class FillDraft {
public:
    /// Consecutive segments: a chunk, or a chain that one line stands for.
    struct Job {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t capacity = 0; ///< The most crossings of one line or segment.
        bool is_chain = false;
        Box2 box{};
    };

    void make(const PlacedOutline& outline, const Rect& clip);

    /// The part of the rectangle that may be painted.
    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] std::span<const Job> jobs() const { return jobs_; }
    [[nodiscard]] const FillSizes& sizes() const { return sizes_; }

    /// Two parts of the area if it needs more than `most`, or a group of its rows may have more crossings than
    /// `most_in_rows`, unless it is too small to divide.
    [[nodiscard]] std::optional<std::array<Rect, 2>> halves(const FillSizes& most, std::size_t most_in_rows) const;

private:
    void list_jobs(const PlacedOutline& outline);
    void add_job(const Job& job);
    [[nodiscard]] std::size_t most_crossings_in_rows() const;

    Rect area_;
    std::vector<Box2> boxes_;
    std::vector<Job> jobs_;
    FillSizes sizes_;
};

/// The fills whose coverage is computed together.
struct FillPlan {
    /// Where a fill's results will lie in the grid.
    struct Coverage {
        std::uint32_t first_block = 0;
        std::uint32_t first_run = 0;
    };

    [[nodiscard]] bool has_room(const FillDraft& draft, const FillSizes& most) const;

    /// Throws InputError if the shaders cannot number the draft's crossings.
    Coverage add(const FillDraft& draft, const PlacedOutline& outline);

    std::vector<Texel> areas{};
    std::map<std::shared_ptr<const Buffer>, std::vector<Texel>> jobs{}; ///< By the buffer that has their segments.
    std::vector<Texel> row_groups{};
    /// Crossing 0 ends a list, and a run with no edge pixel still reads one.
    FillSizes sizes{.tables = 0, .grid = 1, .crossings = chunk_size, .edge_pixels = 1};
};

} // namespace curvet::gpu
