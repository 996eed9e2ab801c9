#include "curvet/gpu/paints.hpp"

#include <glm/packing.hpp>

#include <algorithm>
#include <bit>

namespace curvet::gpu {
namespace {

/// Products of two such numbers are still floats.
glm::u32vec4 float_bits(glm::dvec4 values) { return glm::floatBitsToUint(glm::vec4{glm::clamp(values, -1e15, 1e15)}); }

glm::u32vec4 stop_texel(const Stop& previous, const Stop& stop) {
    const Color color = stop.color;
    const glm::vec2 change{(previous.offset + stop.offset) / 2, stop.offset - previous.offset};
    return {glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a}),
            glm::floatBitsToUint(change)};
}

/// The premultiplied means of blocks of pixels. The border goes on to fill the last blocks.
std::vector<Rgba8> reduced(const Image& image, glm::ivec2 block, glm::ivec2 size) {
    std::vector<Rgba8> pixels;
    pixels.reserve(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    const glm::ivec2 last = image.size() - 1;
    const double weight = 1 / (255.0 * block.x * block.y);
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            glm::u64vec4 sum{0};
            for (int y = row * block.y; y < (row + 1) * block.y; ++y) {
                for (int x = column * block.x; x < (column + 1) * block.x; ++x) {
                    const glm::uvec4 pixel = image.at(std::min(x, last.x), std::min(y, last.y));
                    sum += glm::uvec4{glm::uvec3{pixel}, 255} * pixel.a;
                }
            }
            pixels.emplace_back(glm::dvec4{sum} * weight + 0.5);
        }
    }
    return pixels;
}

} // namespace

DevicePaint device_paint(const LinearGradient& gradient, const Affine& from_pixels) {
    const Vec2 along = gradient.to - gradient.from;
    const Vec2 slope = along / glm::dot(along, along);
    if (!std::isfinite(slope.x + slope.y)) {
        return {.kind = paint_linear, .stops = std::span{gradient.ramp.stops}.last(1)};
    }
    const Affine to_t = Affine::matrix({slope.x, 0, slope.y, 0, 0, 0}) * Affine::translate(-gradient.from);
    return {.kind = paint_linear,
            .from_pixels = to_t * from_pixels,
            .spread = gradient.ramp.spread,
            .stops = gradient.ramp.stops};
}

DevicePaint device_paint(const RadialGradient& gradient, const Affine& from_pixels) {
    const auto& [from, to, ramp] = gradient;
    const double unit = std::max({glm::distance(from.centre, to.centre), from.radius, to.radius, 1e-100});
    const Vec2 drift = (to.centre - from.centre) / unit;
    const double growth = (to.radius - from.radius) / unit;
    // Circles that touch have an a of 0, and rounding must not give them a second root.
    const double a = glm::dot(drift, drift) - growth * growth;
    return {.kind = paint_radial,
            .from_pixels = Affine::scale(1 / unit) * Affine::translate(-from.centre) * from_pixels,
            .size = {std::abs(a) > 1e-9 * growth * growth ? a : 0, 0},
            .parameters = {drift, from.radius / unit, growth},
            .spread = ramp.spread,
            .stops = ramp.stops};
}

DevicePaint device_paint(const Layer& layer) {
    return {.kind = paint_layer,
            .from_pixels = Affine::translate(-layer.area.min),
            .size = layer.area.size(),
            .texture = layer.surface};
}

DevicePaint tiled_paint(const Layer& tile, const Affine& from_pixels) {
    return {.kind = paint_texture,
            .from_pixels = from_pixels,
            .size = tile.area.size(),
            .parameters = {1, 1, 0, 0},
            .spread = Spread::repeat,
            .texture = tile.surface};
}

void append_paint(const DevicePaint& paint, glm::ivec2 origin, std::vector<glm::u32vec4>& table) {
    const glm::dmat2& linear = paint.from_pixels.linear;
    Vec2 shift = paint.from_pixels(Vec2{origin});
    if (paint.spread != Spread::pad && paint.kind != paint_radial) {
        // Whole periods would only cost the floats their digits.
        shift = glm::mod(shift, paint.kind == paint_texture ? Vec2{paint.size} : Vec2{2.0});
    }
    table.push_back(float_bits({linear[0], linear[1]}));
    table.push_back(float_bits({shift, paint.size}));
    table.push_back(float_bits(paint.parameters));
    const std::size_t count = paint.stops.empty() ? 0 : std::max<std::size_t>(paint.stops.size(), 2);
    table.emplace_back(static_cast<std::uint32_t>(paint.spread), table.size() + 1, count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        table.push_back(stop_texel(paint.stops[i == 0 ? 0 : i - 1], paint.stops[std::min(i, paint.stops.size() - 1)]));
    }
}

DevicePaint Textures::paint(const Bitmap& bitmap, const Affine& from_pixels) {
    const Vec2 whole = bitmap.image->size();
    const Vec2 footprint = glm::min(from_pixels.disc_extent(), whole * double{max_footprint});
    const double largest = recorder_->device().limits().maxImageDimension2D;
    const glm::uvec2 least = glm::ceil(glm::max(footprint / double{max_footprint}, whole / largest));
    const glm::ivec2 block = glm::min(glm::ivec2{std::bit_ceil(least.x), std::bit_ceil(least.y)}, bitmap.image->size());
    Entry& entry = entries_.try_emplace({bitmap.image.get(), block.x, block.y}, Entry{bitmap.image}).first->second;
    if (!entry.surface) {
        const glm::ivec2 size = (bitmap.image->size() + block - 1) / block;
        const auto surface = std::make_shared<const Surface>(recorder_->device(), SurfaceKind::color, size);
        const std::vector<Rgba8> pixels = reduced(*bitmap.image, block, size);
        recorder_->prepare([surface, source = recorder_->stage(std::as_bytes(std::span{pixels}))](
                               const Commands& commands) { surface->copy_from(commands, source); });
        entry.surface = surface;
    }
    entry.idle = 0;
    recorder_->keep(entry.surface);
    return {
        .kind = paint_texture,
        .from_pixels = Affine::scale(1.0 / Vec2{block}) * from_pixels,
        .size = entry.surface->size(),
        .parameters = {glm::max(footprint / Vec2{block}, bitmap.smooth ? 1.0 : 1e-12), bitmap.cubic_share(footprint)},
        .texture = entry.surface};
}

void Textures::trim() {
    constexpr int patience = 256;
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        entry = ++entry->second.idle > patience ? entries_.erase(entry) : std::next(entry);
    }
}

} // namespace curvet::gpu
