#include "curvet/gpu/resident.hpp"

#include <algorithm>

namespace curvet::gpu {
namespace {

using Usage = vk::BufferUsageFlagBits;

template <class T> Slice upload(Recorder& recorder, Arena& arena, std::span<const T> items) {
    if (items.empty()) {
        return {};
    }
    Slice slice = arena.allocate(items.size_bytes());
    recorder.upload(slice, std::as_bytes(items));
    return slice;
}

} // namespace

GeometryStore::GeometryStore(Recorder& uploader, Residence patches_reside)
    : recorder(&uploader),
      patches(uploader.device(), Usage::eVertexBuffer | Usage::eTransferDst, patches_reside, sizeof(Patch)),
      segments(uploader.device(), Usage::eStorageBuffer | Usage::eTransferDst,
               uploader.device().info().kind == "software" ? patches_reside : Residence::device, sizeof(Segment)) {}

Resident::Resident(GeometryStore& store, std::span<const Shape> shapes, const Viewport& viewport)
    : validity_{viewport}, strokes_(shapes.size()), block_indices_(shapes.size()) {
    check_widths(shapes, viewport);
    for (const IndexRange range : preparation_ranges(shapes.size())) {
        load(store, shapes, range, shared_blocks_++);
    }
}

void Resident::update(GeometryStore& store, std::span<const Shape> shapes, std::uint32_t index) {
    check_widths(shapes.subspan(index, 1), validity_.prepared);
    const std::size_t old_block = block_indices_[index];
    load(store, shapes, {index, 1}, old_block < shared_blocks_ ? blocks_.size() : old_block);
}

void Resident::load(GeometryStore& store, std::span<const Shape> shapes, IndexRange range, std::size_t block_index) {
    Geometry geometry = prepare(shapes, range, validity_.to_window(), false);
    check_patch_count(patch_count_ + geometry.strokes.patches.size());
    Block block{.patches = upload<Patch>(*store.recorder, store.patches, geometry.strokes.patches),
                .chunks = std::move(geometry.fills.chunks)};
    const std::span<const Segment> segments = geometry.fills.segments;
    for (std::size_t first = 0; first < segments.size(); first += segments_per_slice) {
        const std::size_t count = std::min<std::size_t>(segments.size() - first, segments_per_slice + chunk_size);
        block.segments.push_back(upload(*store.recorder, store.segments, segments.subspan(first, count)));
    }

    if (!segments.empty()) {
        fills_.resize(shapes.size());
    }
    for (std::size_t depth = 0; depth < range.count; ++depth) {
        const std::size_t index = range.first + range.count - 1 - depth;
        PreparedStroke& stroke = geometry.shape_strokes[depth];
        stroke.patches.first += static_cast<std::uint32_t>(block.patches.offset / sizeof(Patch));
        patch_count_ = patch_count_ - strokes_[index].patches.count + stroke.patches.count;
        strokes_[index] = stroke;
        block_indices_[index] = static_cast<std::uint32_t>(block_index);
        if (!fills_.empty()) {
            fills_[index] = geometry.shape_fills[depth];
        }
    }
    blocks_.resize(std::max(blocks_.size(), block_index + 1));
    blocks_[block_index] = std::move(block);
    validity_.traits.include(geometry.strokes.traits);
}

} // namespace curvet::gpu
