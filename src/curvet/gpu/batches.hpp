#pragma once

#include "curvet/gpu/stroke_pass.hpp"
#include "curvet/scene/content.hpp"

#include <vector>

namespace curvet::gpu {

/// Something that the fill pass draws: a shape's fill or painted stroke, or a group.
struct Filling {
    Rect bounds;
    std::size_t shape = 0;
    bool is_stroke = false;
    const Part* group = nullptr;
};

/// Strokes, and fillings that go behind them.
struct Batch {
    std::vector<PatchRanges> strokes{};
    Rect stroke_bounds{};
    std::vector<Filling> fillings{};
};

/// Sorts what is added, from front to back, into few batches. Things change places only if they do not overlap.
class Batcher {
public:
    /// All bounds must lie within the area.
    explicit Batcher(const Rect& area);

    void add(const Filling& filling);

    /// With empty bounds it is not needed, but may be drawn so that its neighbours share a call.
    void add(const std::shared_ptr<const Buffer>& page, IndexRange patches, const Rect& bounds);

    [[nodiscard]] std::vector<Batch> take() { return std::move(batches_); }

private:
    /// The strokes of batch n are at level 2n and its fillings at 2n + 1.
    [[nodiscard]] Batch& batch_for(std::uint32_t parity, const Rect& bounds);
    [[nodiscard]] std::uint32_t claim_cells(std::uint32_t parity, const Rect& bounds);

    Rect area_;
    int cell_bits_;
    glm::ivec2 cell_counts_;
    std::vector<std::uint32_t> levels_; ///< The last in each cell. There are none while all things are of one kind.
    std::uint32_t first_parity_ = 0;
    Rect first_bounds_;
    std::vector<Batch> batches_;
    std::size_t last_stroke_batch_ = SIZE_MAX;
    std::uint32_t drawable_end_ = 0; ///< The end of the unneeded patches that follow its last range.
};

} // namespace curvet::gpu
