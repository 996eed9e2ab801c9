#include "support/random_art.hpp"

#include "curvet/curves/catmull_rom.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace curvet::test {
namespace {

class Artist {
public:
    explicit Artist(std::uint32_t seed) : random_(seed) {}

    /// `depth` is how many more groups, masks and patterns may lie within one another.
    Artwork artwork(int depth) {
        Artwork art;
        add_parts(art, depth);
        return art;
    }

private:
    float share(double least = 0) { return static_cast<float>(random_.between(least, 1)); }
    Color color() { return {share(), share(), share(), random_.chance(0.5) ? 1 : share(0.3)}; }

    Affine motion() {
        const Affine turn = Affine::rotate(random_.chance(0.5) ? random_.between(0, 6) : 0);
        return (turn * Affine::scale(random_.point(0.6, 1.5))).about(random_.point(40, 90));
    }

    Ramp ramp() {
        Ramp made{.stops = {{0, color()}}, .spread = static_cast<Spread>(random_.below(3))};
        while (random_.chance(0.7)) {
            const double last = made.stops.back().offset;
            made.stops.push_back({random_.chance(0.2) ? last : random_.between(last, 1), color()});
        }
        return made;
    }

    Paint bitmap() {
        const int side = 2 + static_cast<int>(random_.below(12));
        Image image{{side, side + 3}};
        for (int i = 0; i < side * (side + 3); ++i) {
            image.at(i % side, i / side) = color().straight() * 255.0F;
        }
        return {Bitmap{curvet::share(image), random_.chance(0.7)},
                motion() * Affine::scale(random_.log_between(0.3, 20))};
    }

    Paint paint(int depth) {
        switch (random_.below(depth > 0 ? 4 : 3)) {
        case 0:
            return {LinearGradient{random_.point(0, 50), random_.point(60, 128), ramp()}, motion()};
        case 1: {
            const Vec2 centre = random_.point(30, 100);
            const Circle from{centre + random_.point(-10, 10), random_.between(0, 8)};
            return {RadialGradient{from, {centre, random_.between(30, 60)}, ramp()}, motion()};
        }
        case 2:
            return bitmap();
        default:
            return {Pattern{curvet::share(artwork(0)), random_.point(20, 150), Affine::scale(0.5)}, motion()};
        }
    }

    Shape shape(int depth) {
        const Vec2 centre = random_.point(20, 108);
        std::vector<Vec2> points(3 + random_.below(4));
        std::ranges::generate(points, [&] { return centre + random_.point(-50, 50); });
        Shape made = filled(catmull_rom(points, {.closed = true}), {.color = color()});
        if (random_.chance(0.4)) {
            made.fill = {.color = color(), .paint = curvet::share(paint(depth))};
        }
        if (random_.chance(0.5)) {
            made.stroke = {.width = random_.between(1, 12), .join = Join::round};
            made.color = color();
            made.stroke_paint = random_.chance(0.3) ? curvet::share(paint(depth)) : Shared<Paint>{};
        }
        return made;
    }

    FilterStep step(std::size_t earlier) {
        ColorMatrix matrix;
        // Alpha stays, because one that depends on the colour jumps at the faintest pixels.
        std::ranges::for_each(std::span{matrix.rows}.first(15), [&](float& entry) { entry += share(-1) / 5; });
        const std::array<decltype(FilterStep::operation), 8> operations{Blur{Vec2{random_.log_between(0.5, 30)}},
                                                                        Blur{random_.point(1, 12)},
                                                                        Offset{random_.point(-20, 20)},
                                                                        Flood{color()},
                                                                        matrix,
                                                                        static_cast<Composite>(random_.below(5)),
                                                                        Arithmetic{{share(), share(), share(), 0}},
                                                                        Blend::multiply};
        FilterStep made{operations.at(random_.below(operations.size())), {earlier, random_.below(earlier + 1)}};
        // Linear light magnifies the rounding of dark 8-bit values, so it gets only the blurs and offsets.
        made.linear = made.operation.index() < 2 && random_.chance(0.5);
        if (random_.chance(0.2)) {
            made.region = {random_.point(0, 40), random_.point(80, 128)};
        }
        return made;
    }

    Group group(int depth) {
        Group made{.opacity = random_.chance(0.5) ? share(0.3) : 1};
        // The other modes divide by differences, so that one step of rounding can change them by any amount.
        const std::array smooth{Blend::multiply, Blend::screen,     Blend::overlay,    Blend::darken,
                                Blend::lighten,  Blend::difference, Blend::soft_light, Blend::luminosity};
        made.blend = random_.chance(0.3) ? smooth.at(random_.below(smooth.size())) : Blend::normal;
        while (random_.chance(0.35)) {
            made.masks.push_back({curvet::share(artwork(depth)), static_cast<MaskKind>(random_.below(2)), motion()});
        }
        if (random_.chance(0.4)) {
            Filter filter{.region = {random_.point(-40, 20), random_.point(100, 170)}, .transform = motion()};
            const std::size_t count = 1 + random_.below(3);
            while (filter.steps.size() < count) {
                filter.steps.push_back(step(filter.steps.size()));
            }
            made.filter = curvet::share(filter);
        }
        return made;
    }

    void add_parts(Artwork& art, int depth) {
        for (std::size_t parts = 1 + random_.below(depth > 1 ? 5 : 2); parts > 0; --parts) {
            if (depth == 0 || random_.chance(0.5)) {
                art.shapes.push_back(shape(depth));
                continue;
            }
            const std::size_t index = art.groups.size();
            art.groups.push_back(group(depth - 1));
            art.groups[index].first = art.shapes.size();
            add_parts(art, depth - 1);
            art.groups[index].count = art.shapes.size() - art.groups[index].first;
        }
    }

    Random random_;
};

} // namespace

Scene random_fill(std::uint32_t seed) {
    Scene scene = random_scene(seed);
    Shape& shape = scene.shapes.front();
    for (std::uint32_t more = 1; more <= seed % 3; ++more) {
        shape.subpaths.push_back(random_scene(seed + more * 1'000'000).shapes.front().subpaths.front());
    }
    shape.stroke = {.width = 0.0};
    shape.fill = {.rule = static_cast<FillRule>(seed % 2)};
    return scene;
}

Scene random_art(std::uint32_t seed) {
    Artwork art = Artist{seed}.artwork(2);
    return {.size = {128, 128},
            .background = seed % 2 == 0 ? white : transparent,
            .shapes = std::move(art.shapes),
            .groups = std::move(art.groups)};
}

} // namespace curvet::test
