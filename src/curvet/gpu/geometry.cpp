#include "curvet/gpu/geometry.hpp"

#include "curvet/gpu/stroker.hpp"
#include "curvet/scene/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace curvet::gpu {
namespace {

template <class T> std::uint32_t count_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

void append_fill(const Shape& shape, const Affine& to_window, Geometry& geometry, PreparedShape& prepared) {
    prepared.chunks.first = count_of(geometry.fills.chunks);
    append_outline(shape, to_window, geometry.fills, geometry.strokes.traits);
    for (const Chunk& chunk : std::span{geometry.fills.chunks}.subspan(prepared.chunks.first)) {
        prepared.fill_bounds.include(chunk.bounds.min);
        prepared.fill_bounds.include(chunk.bounds.max);
        ++prepared.chunks.count;
    }
}

PreparedShape with_stroke(const Shape& shape, std::size_t index, const Affine& to_window, PatchBlock& strokes) {
    PreparedShape prepared{.patches = {count_of(strokes.patches)}, .has_painted_stroke = bool{shape.stroke_paint}};
    append_stroke(shape, index, to_window, strokes);
    for (const Patch& patch : std::span{strokes.patches}.subspan(prepared.patches.first)) {
        const Box2 box = bounds(patch);
        prepared.stroke_bounds.include(box.min);
        prepared.stroke_bounds.include(box.max);
        ++prepared.patches.count;
    }
    return prepared;
}

/// For each shape from the front, the first one whose fill is the same but for a shift, as with repeats of a glyph.
std::vector<std::size_t> originals_of(std::span<const Shape> shapes) {
    const auto from_front = [&](std::size_t depth) -> const Shape& { return shapes[shapes.size() - 1 - depth]; };
    std::vector<std::size_t> originals(shapes.size());
    std::unordered_map<std::size_t, std::size_t> seen;
    for (std::size_t depth = 0; depth < shapes.size(); ++depth) {
        const Shape& shape = from_front(depth);
        originals[depth] = depth;
        if (shape.fill && !shape.subpaths.empty()) {
            const std::size_t hash = std::hash<const void*>{}(&shape.subpaths.front().control_points()) ^
                                     std::hash<double>{}(shape.transform.linear[0].x);
            const std::size_t first = seen.try_emplace(hash, depth).first->second;
            if (from_front(first).transform.linear == shape.transform.linear &&
                from_front(first).subpaths == shape.subpaths) {
                originals[depth] = first;
            }
        }
    }
    return originals;
}

/// A repeat uses its original's chunks, unless one of them would be cropped.
void append_repeats(std::span<const Shape> shapes, std::span<const std::size_t> originals, const Affine& to_window,
                    Geometry& geometry) {
    for (std::size_t depth = 0; depth < shapes.size(); ++depth) {
        if (originals[depth] == depth) {
            continue;
        }
        const Shape& shape = shapes[shapes.size() - 1 - depth];
        const PreparedShape& original = geometry.shapes[originals[depth]];
        PreparedShape& repeat = geometry.shapes[depth];
        const glm::vec2 shift =
            to_window.linear * (shape.transform.shift - shapes[shapes.size() - 1 - originals[depth]].transform.shift);
        const SmallBox moved{original.fill_bounds.min + shift, original.fill_bounds.max + shift};
        if (!moved.empty() && window.contains(original.fill_bounds.box()) && window.contains(moved.box())) {
            repeat.chunks = original.chunks;
            repeat.fill_bounds = moved;
            repeat.fill_shift = shift;
        } else {
            append_fill(shape, to_window, geometry, repeat);
            check_patch_count(geometry.fills.segments.size());
        }
    }
}

template <class T> void append_all(std::vector<T>& whole, const std::vector<T>& part) {
    whole.insert(whole.end(), part.begin(), part.end());
}

void append_part(Geometry& whole, Geometry part) {
    for (PreparedShape& shape : part.shapes) {
        shape.patches.first += count_of(whole.strokes.patches);
        shape.chunks.first += count_of(whole.fills.chunks);
    }
    for (Chunk& chunk : part.fills.chunks) {
        chunk.first += count_of(whole.fills.segments);
    }
    append_all(whole.shapes, part.shapes);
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
    const std::vector<std::size_t> originals = originals_of(shapes.subspan(range.first, count));
    std::atomic<std::size_t> patch_count = 0;
    std::atomic<std::size_t> segment_count = 0;
    parallel_for(parts.size(), [&](std::size_t task) {
        Geometry& part = parts[task];
        for (std::size_t i = task * shapes_per_task; i < std::min(count, (task + 1) * shapes_per_task); ++i) {
            const std::size_t index = range.first + count - 1 - i;
            const std::size_t segments_before = part.fills.segments.size();
            part.shapes.push_back(with_stroke(shapes[index], index, to_window, part.strokes));
            if (originals[i] == i) {
                append_fill(shapes[index], to_window, part, part.shapes.back());
            }
            check_patch_count((patch_count += part.shapes.back().patches.count) +
                              (segment_count += part.fills.segments.size() - segments_before));
        }
    });
    Geometry whole = std::move(parts.front());
    whole.strokes.patches.reserve(patch_count);
    whole.fills.segments.reserve(segment_count);
    for (Geometry& part : std::span{parts}.subspan(1)) {
        append_part(whole, std::move(part));
    }
    append_repeats(shapes.subspan(range.first, count), originals, to_window, whole);
    return whole;
}

std::vector<IndexRange> preparation_ranges(std::size_t count) {
    constexpr std::uint32_t most = 1 << 17;
    check_patch_count(count);
    std::vector<IndexRange> ranges;
    for (auto end = static_cast<std::uint32_t>(count); end > 0; end = ranges.back().first) {
        ranges.push_back({end - std::min(end, most), std::min(end, most)});
    }
    return ranges;
}

} // namespace curvet::gpu
