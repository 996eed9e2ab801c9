#pragma once

#include "curvet/gpu/geometry.hpp"
#include "curvet/gpu/recorder.hpp"

#include <memory>
#include <span>
#include <vector>

namespace curvet::gpu {

/// Device memory for prepared geometry. Nothing in it is written twice, so frames in flight are never disturbed.
struct GeometryStore {
    /// Patches stay on the host if draws must be planned.
    GeometryStore(Recorder& uploader, Residence patches_reside);

    Recorder* recorder;
    Arena patches;
    Arena segments;
};

/// Shapes on the device, prepared for the views around one.
class Resident {
public:
    /// Some shapes that were uploaded together.
    struct Block {
        Slice patches{};
        std::vector<Slice> segments{}; ///< Each small enough to bind.
        std::vector<Chunk> chunks{};
    };

    Resident(GeometryStore& store, std::span<const Shape> shapes, const Viewport& viewport);

    /// Prepares and uploads one shape again.
    void update(GeometryStore& store, std::span<const Shape> shapes, std::uint32_t index);

    [[nodiscard]] const Validity& validity() const { return validity_; }
    [[nodiscard]] std::size_t patch_count() const { return patch_count_; }
    /// Its patches count from the start of their page.
    [[nodiscard]] const PreparedStroke& stroke(std::size_t shape) const { return strokes_[shape]; }
    [[nodiscard]] const PreparedFill& fill(std::size_t shape) const {
        return fills_.empty() ? no_fill_ : fills_[shape];
    }
    [[nodiscard]] const Block& block(std::size_t shape) const { return blocks_[block_indices_[shape]]; }

private:
    void load(GeometryStore& store, std::span<const Shape> shapes, IndexRange range, std::size_t block_index);

    Validity validity_;
    std::vector<PreparedStroke> strokes_;
    std::vector<PreparedFill> fills_; ///< None until some shape has a fill.
    PreparedFill no_fill_;
    std::vector<std::uint32_t> block_indices_;
    std::vector<Block> blocks_;
    std::size_t shared_blocks_ = 0; ///< Each later block holds one edited shape.
    std::size_t patch_count_ = 0;
};

} // namespace curvet::gpu
