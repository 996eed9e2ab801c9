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

/// From front to back: strokes, fillings, and groups that can share a layer because they do not overlap.
struct Batch {
    std::vector<PatchRanges> strokes{};
    Rect stroke_bounds{};
    std::vector<Filling> fillings{};
    std::vector<Filling> separate_groups{};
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
    /// Batch n has these at the levels 3n, 3n + 1 and 3n + 2.
    enum class Kind : std::uint8_t { stroke, filling, separate_group };

    [[nodiscard]] Batch& batch_for(Kind kind, const Rect& bounds);
    [[nodiscard]] std::uint32_t claim_cells(Kind kind, const Rect& bounds);

    Rect area_;
    int cell_bits_;
    glm::ivec2 cell_counts_;
    std::vector<std::uint32_t> levels_; ///< The first free one in each cell; none while all things are of one kind.
    Kind first_kind_ = Kind::stroke;
    Rect first_bounds_;
    std::vector<Batch> batches_;
    std::size_t last_stroke_batch_ = SIZE_MAX;
    std::uint32_t drawable_end_ = 0; ///< The end of the unneeded patches that follow its last range.
};

} // namespace curvet::gpu
