#include "curvet/gpu/geometry.hpp"

#include "curvet/gpu/repeats.hpp"
#include "curvet/gpu/stroker.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace curvet::gpu {
namespace {

template <class T> std::uint32_t count_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

void append_fill(const Shape& shape, const Affine& to_window, Geometry& geometry, PreparedFill& prepared) {
    prepared.chunks.first = count_of(geometry.fills.chunks);
    append_outline(shape, to_window, geometry.fills, geometry.strokes.traits);
    for (const Chunk& chunk : std::span{geometry.fills.chunks}.subspan(prepared.chunks.first)) {
        prepared.bounds.include(chunk.bounds.min);
        prepared.bounds.include(chunk.bounds.max);
        ++prepared.chunks.count;
    }
}

PreparedStroke prepare_stroke(const Shape& shape, std::size_t index, const Affine& to_window, PatchBlock& strokes) {
    PreparedStroke prepared{.patches = {count_of(strokes.patches)}, .is_painted = bool{shape.stroke_paint}};
    append_stroke(shape, index, to_window, strokes);
    for (const Patch& patch : std::span{strokes.patches}.subspan(prepared.patches.first)) {
        const Box2 box = bounds(patch);
        prepared.bounds.include(box.min);
        prepared.bounds.include(box.max);
        ++prepared.patches.count;
    }
    return prepared;
}

/// A repeat uses its original's chunks, unless one of them would be cropped.
void append_repeat(std::span<const Shape> shapes, const Repeat& repeat, const Affine& to_window, Geometry& geometry) {
    PreparedFill& original = geometry.shape_fills[shapes.size() - 1 - repeat.original];
    PreparedFill& prepared = geometry.shape_fills[shapes.size() - 1 - repeat.shape];
    const glm::vec2 shift = repeat.shift;
    const SmallBox moved{original.bounds.min + shift, original.bounds.max + shift};
    if (!moved.empty() && window.contains(original.bounds.box()) && window.contains(moved.box())) {
        prepared.chunks = original.chunks;
        prepared.bounds = moved;
        prepared.shift = shift;
        prepared.is_shared = original.is_shared = true;
    } else {
        append_fill(shapes[repeat.shape], to_window, geometry, prepared);
        check_patch_count(geometry.fills.segments.size());
    }
}

template <class T> void append_all(std::vector<T>& whole, const std::vector<T>& part) {
    whole.insert(whole.end(), part.begin(), part.end());
}

void append_part(Geometry& whole, Geometry part) {
    for (PreparedStroke& stroke : part.shape_strokes) {
        stroke.patches.first += count_of(whole.strokes.patches);
    }
    for (PreparedFill& fill : part.shape_fills) {
        fill.chunks.first += count_of(whole.fills.chunks);
    }
    for (Chunk& chunk : part.fills.chunks) {
        chunk.first += count_of(whole.fills.segments);
    }
    append_all(whole.shape_strokes, part.shape_strokes);
    append_all(whole.shape_fills, part.shape_fills);
    append_all(whole.strokes.patches, part.strokes.patches);
    append_all(whole.strokes.sources, part.strokes.sources);
    append_all(whole.fills.segments, part.fills.segments);
    append_all(whole.fills.chunks, part.fills.chunks);
    whole.strokes.traits.include(part.strokes.traits);
}

} // namespace

Geometry prepare(std::span<const Shape> shapes, IndexRange range, const Affine& to_window, bool keep_sources) {
    constexpr std::size_t shapes_per_task = 64;
    const std::size_t count = range.count;
    std::vector<Geometry> parts((count + shapes_per_task - 1) / shapes_per_task,
                                {.strokes = {.keeps_sources = keep_sources}});
    const std::vector<Repeat> repeats = find_repeats(shapes.subspan(range.first, count), to_window);
    std::vector<bool> is_repeat(count);
    for (const Repeat& repeat : repeats) {
        is_repeat[repeat.shape] = true;
    }
    std::atomic<std::size_t> patch_count = 0;
    std::atomic<std::size_t> segment_count = 0;
    parallel_for(parts.size(), [&](std::size_t task) {
        Geometry& part = parts[task];
        for (std::size_t i = task * shapes_per_task; i < std::min(count, (task + 1) * shapes_per_task); ++i) {
            const std::size_t index = range.first + count - 1 - i;
            const std::size_t segments_before = part.fills.segments.size();
            part.shape_strokes.push_back(prepare_stroke(shapes[index], index, to_window, part.strokes));
            part.shape_fills.emplace_back();
            if (!is_repeat[index - range.first]) {
                append_fill(shapes[index], to_window, part, part.shape_fills.back());
            }
            check_patch_count((patch_count += part.shape_strokes.back().patches.count) +
                              (segment_count += part.fills.segments.size() - segments_before));
        }
    });
    Geometry whole = std::move(parts.front());
    whole.strokes.patches.reserve(patch_count);
    whole.fills.segments.reserve(segment_count);
    for (Geometry& part : std::span{parts}.subspan(1)) {
        append_part(whole, std::move(part));
    }
    for (const Repeat& repeat : repeats) {
        append_repeat(shapes.subspan(range.first, count), repeat, to_window, whole);
    }
    return whole;
}

std::vector<IndexRange> preparation_ranges(std::size_t count) {
    constexpr std::uint32_t most = 1 << 15;
    check_patch_count(count);
    std::vector<IndexRange> ranges;
    for (auto end = static_cast<std::uint32_t>(count); end > 0; end = ranges.back().first) {
        ranges.push_back({end - std::min(end, most), std::min(end, most)});
    }
    return ranges;
}

} // namespace curvet::gpu
