#include "curvet/gpu/fill_plan.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace curvet::gpu {
namespace {

/// Flattening and rounding move a point by less than this, in pixels.
constexpr double slack = 1.0 / 16;

/// A stretch of outline that is smaller than this, in pixels, is drawn as one line.
constexpr double speck = 1.0 / 32;

constexpr std::size_t max_areas = 1 << 16;
constexpr std::size_t max_crossings = 1 << 24;

template <class T> std::uint32_t word(T value) { return static_cast<std::uint32_t>(value); }

int row_groups_of(const Rect& area) { return (area.size().y + chunk_size - 1) / chunk_size; }

bool is_speck(const Box2& box) { return std::max(box.size().x, box.size().y) < speck; }

/// A line starts a crossing, and so does each side of a pixel that it passes. A coordinate of a flattened cubic has up
/// to five monotonic stretches, each of which may pass one side more than its length; rounding up adds two lines.
std::uint32_t crossings_bound(const Chunk& chunk, double zoom, double root_of_zoom) {
    return word(std::numbers::sqrt2 * static_cast<double>(chunk.length) * zoom +
                static_cast<double>(chunk.lines) * root_of_zoom + 14);
}

} // namespace

void FillDraft::make(const PlacedOutline& outline, const Rect& clip) {
    boxes_.clear();
    Box2 reached;
    for (const Chunk& chunk : outline.chunks) {
        const Box2& box = boxes_.emplace_back(outline.placement(chunk.bounds.box()));
        if (box.max.y + slack > clip.min.y && box.min.y - slack < clip.max.y) {
            reached.include(box);
        }
    }
    area_ = Rect::around(reached.grown(Vec2{slack})) & clip;
    jobs_.clear();
    sizes_ = {};
    if (area_.empty()) {
        return;
    }
    list_jobs(outline);
    if (jobs_.empty()) {
        area_ = {};
        return;
    }
    const glm::ivec2 size = area_.size();
    const glm::ivec2 blocks = blocks_of(area_);
    sizes_.tables = 2 + jobs_.size() + word(row_groups_of(area_));
    sizes_.grid = word(1 + blocks.x * (blocks.y + size.y));
    sizes_.edge_pixels = std::min<std::size_t>(sizes_.crossings, word(size.x * size.y));
}

/// Left of the area only the rows that an outline passes matter, so a chain there is as good as the line between its
/// ends, and a whole contour as nothing.
void FillDraft::list_jobs(const PlacedOutline& outline) {
    const double zoom = outline.placement.zoom;
    const double root_of_zoom = std::sqrt(zoom);
    const auto can_be_line = [&](const Box2& box) { return box.max.x + slack < area_.min.x || is_speck(box); };
    for (std::size_t i = 0; i < outline.chunks.size(); ++i) {
        const Chunk& first = outline.chunks[i];
        Job job{.first = first.first, .count = first.count, .is_chain = can_be_line(boxes_[i]), .box = boxes_[i]};
        if (!job.is_chain) {
            job.capacity = crossings_bound(first, zoom, root_of_zoom);
            add_job(job);
            continue;
        }
        for (; !outline.chunks[i].ends_contour; ++i) {
            const Chunk& next = outline.chunks[i + 1];
            Box2 longer = job.box;
            longer.include(boxes_[i + 1]);
            if (!can_be_line(longer) || next.first / segments_per_slice != first.first / segments_per_slice) {
                break;
            }
            job.box = longer;
            job.count += next.count;
        }
        if (!first.starts_contour || !outline.chunks[i].ends_contour) {
            job.capacity = word(std::min<double>(job.box.size().y, area_.size().y) + 4);
            add_job(job);
        }
    }
}

void FillDraft::add_job(const Job& job) {
    if (job.box.max.y + slack > area_.min.y && job.box.min.y - slack < area_.max.y &&
        job.box.min.x - slack < area_.max.x) {
        jobs_.push_back(job);
        sizes_.crossings += std::size_t{job.capacity} * chunk_size;
    }
}

std::size_t FillDraft::most_crossings_in_rows() const {
    const int groups = row_groups_of(area_);
    const auto group_at = [&](double y) { return word(std::clamp((y - area_.min.y) / chunk_size, 0.0, groups - 1.0)); };
    std::vector<std::size_t> loads(word(groups));
    for (const Job& job : jobs_) {
        const std::uint32_t last = group_at(job.box.max.y + slack);
        for (std::uint32_t group = group_at(job.box.min.y - slack); group <= last; ++group) {
            loads[group] += job.is_chain ? chunk_size : job.capacity * job.count;
        }
    }
    return std::ranges::max(loads);
}

std::optional<std::array<Rect, 2>> FillDraft::halves(const FillSizes& most, std::size_t most_in_rows) const {
    const glm::ivec2 size = area_.size();
    int axis = 0;
    if (!sizes_.within(most)) {
        axis = size.x > size.y ? 0 : 1;
    } else if (sizes_.crossings <= most_in_rows || most_crossings_in_rows() <= most_in_rows) {
        return {};
    }
    if (size[axis] < 2 * chunk_size) {
        return {};
    }
    std::array parts{area_, area_};
    parts[0].max[axis] = parts[1].min[axis] = area_.min[axis] + size[axis] / 2;
    return parts;
}

bool FillPlan::has_room(const FillDraft& draft, const FillSizes& most) const {
    return areas.empty() || (areas.size() / 2 < max_areas && (sizes + draft.sizes()).within(most));
}

FillPlan::Coverage FillPlan::add(const FillDraft& draft, const PlacedOutline& outline) {
    if (sizes.crossings + draft.sizes().crossings > max_crossings) {
        throw InputError("a fill has more than a million segments within a few pixels");
    }
    const Rect& area = draft.area();
    const std::uint32_t index = word(areas.size() / 2);
    const Placement placement = outline.placement.from(area.min);
    areas.emplace_back(pack_pair(area.size()), sizes.grid, sizes.edge_pixels, outline.flags);
    areas.push_back(glm::floatBitsToUint(glm::vec4{placement.rotation * placement.zoom, placement.shift}));

    std::uint32_t crossing = word(sizes.crossings);
    const Slice* slice = nullptr;
    std::vector<Texel>* list = nullptr;
    for (const FillDraft::Job& job : draft.jobs()) {
        if (const Slice* own = &outline.segments[job.first / segments_per_slice]; own != slice) {
            slice = own;
            list = &jobs[slice->page];
        }
        list->emplace_back(slice->offset / sizeof(Segment) + job.first % segments_per_slice,
                           job.count | word(job.is_chain) << 31, index | job.capacity << 16, crossing);
        crossing += job.capacity * chunk_size;
    }
    for (int y = 0; y < area.size().y; y += chunk_size) {
        row_groups.emplace_back(index, y, 0, 0);
    }
    const std::uint32_t first_block = word(sizes.grid + 1);
    sizes = sizes + draft.sizes();
    return {first_block, first_block + word(blocks_of(area).x * blocks_of(area).y)};
}

} // namespace curvet::gpu
