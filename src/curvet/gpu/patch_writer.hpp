#pragma once

#include "curvet/gpu/patch.hpp"
#include "curvet/gpu/pen.hpp"
#include "curvet/gpu/piece.hpp"
#include "curvet/gpu/placement.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace curvet::gpu {

/// The patches of some consecutive shapes.
struct PatchBlock {
    std::vector<Patch> patches{};
    std::vector<std::optional<Source>> sources{}; ///< One for each patch, if they are kept.
    bool keeps_sources = false;
    Traits traits{};
};

/// Turns one shape's finished pieces into patches.
class PatchWriter {
public:
    PatchWriter(PatchBlock& block, const Pen& pen, std::uint32_t path, std::uint32_t flags)
        : block_(&block), pen_(pen), path_(path), flags_(flags) {}

    [[nodiscard]] const Pen& pen() const { return pen_; }
    [[nodiscard]] Traits& traits() const { return block_->traits; }

    void write(const Piece& piece, std::uint32_t flags, double bend) const;
    void write(const Wedge& wedge) const;

private:
    PatchBlock* block_;
    Pen pen_;
    std::uint32_t path_;
    std::uint32_t flags_;
};

/// Throws InputError if there are more patches than can be numbered.
void check_patch_count(std::size_t count);

} // namespace curvet::gpu
