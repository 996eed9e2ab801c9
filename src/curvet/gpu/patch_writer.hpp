#pragma once

#include "curvet/gpu/patch.hpp"
#include "curvet/gpu/pen.hpp"
#include "curvet/gpu/piece.hpp"
#include "curvet/gpu/window.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace curvet::gpu {

/// The patches of some consecutive shapes.
struct PatchBlock {
    std::vector<Patch> patches;
    std::vector<std::optional<Source>> sources; ///< One for each patch, if they were asked for.
    bool keeps_sources = false;
    bool cropped = false; ///< Something outside the window was left out.
    bool general_pens = false;
    double zoom_limit = max_zoom;
};

/// Turns one shape's finished pieces into patches.
class PatchWriter {
public:
    PatchWriter(PatchBlock& block, const Pen& pen, std::uint32_t path, std::uint32_t flags)
        : block_(&block), pen_(pen), path_(path), flags_(flags) {}

    [[nodiscard]] const Pen& pen() const { return pen_; }
    [[nodiscard]] PatchBlock& block() const { return *block_; }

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
