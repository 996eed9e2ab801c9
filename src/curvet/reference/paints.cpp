#include "curvet/reference/paints.hpp"

#include "curvet/reference/mixing.hpp"
#include "curvet/reference/ramp.hpp"
#include "curvet/scene/pattern_raster.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace curvet::reference {
namespace {

ColorField constant(glm::vec4 color) {
    return [color](Vec2) { return color; };
}

/// How much a value with this gradient in the paint's coordinates changes over a pixel.
double per_pixel(Vec2 gradient, const Affine& from_pixels) { return glm::length(gradient * from_pixels.linear); }

ColorField field_of(const LinearGradient& gradient, const Affine& from_pixels) {
    const Vec2 along = gradient.to - gradient.from;
    const Vec2 slope = along / glm::dot(along, along);
    const double rate = per_pixel(slope, from_pixels);
    if (!std::isfinite(rate)) {
        return constant(gradient.ramp.stops.back().color.premultiplied());
    }
    return [=, from = gradient.from, colors = RampColors{gradient.ramp}](Vec2 centre) {
        return colors.at(glm::dot(from_pixels(centre) - from, slope), rate);
    };
}

/// |point - t move| = radius + t growth gives a t^2 - 2 b t + c = 0.
std::optional<double> largest_circle_through(Vec2 point, Vec2 move, double radius, double growth) {
    double a = glm::dot(move, move) - growth * growth;
    // For circles that touch, rounding would invent a second root far out.
    a = std::abs(a) > 1e-9 * growth * growth ? a : 0;
    const double b = glm::dot(point, move) + radius * growth;
    const double c = glm::dot(point, point) - radius * radius;
    // This is b^2 - a c, in a form that stays positive at the middle of concentric circles.
    const Vec2 lever = point * growth + move * radius;
    const double discriminant = glm::dot(lever, lever) - cross(point, move) * cross(point, move);
    const double q = b + std::copysign(std::sqrt(discriminant), b);
    std::optional<double> largest;
    for (const double t : {q / a, c / q}) {
        const bool radius_is_negative = radius + t * growth < -1e-12 * radius;
        if (std::isfinite(t) && !radius_is_negative && t > largest) {
            largest = t;
        }
    }
    return largest;
}

ColorField field_of(const RadialGradient& gradient, const Affine& from_pixels) {
    const Circle from = gradient.from;
    const Vec2 move = gradient.to.centre - from.centre;
    const double growth = gradient.to.radius - from.radius;
    return [=, colors = RampColors{gradient.ramp}](Vec2 centre) {
        const Vec2 point = from_pixels(centre) - from.centre;
        const std::optional<double> t = largest_circle_through(point, move, from.radius, growth);
        if (!t) {
            return glm::vec4{0};
        }
        const Vec2 spoke = point - move * *t;
        const Vec2 outwards = spoke == Vec2{0.0} ? Vec2{1, 0} : glm::normalize(spoke);
        const double rate = per_pixel(outwards / (glm::dot(outwards, move) + growth), from_pixels);
        return colors.at(*t, std::isfinite(rate) ? rate : 0);
    };
}

/// Mitchell and Netravali's kernel, with B = C = 1/3.
double cubic_weight(double distance) {
    const double x = std::min(std::abs(distance), 2.0);
    return x < 1 ? (21 * x * x * x - 36 * x * x + 16) / 18 : (2 - x) * (2 - x) * (8 - 7 * x) / 18;
}

/// A stretch along one axis of an image, whose border pixels go on without end.
class Footprint {
public:
    Footprint(double middle, double width, double cubic_share, int pixels)
        : middle_(middle), width_(width), cubic_share_(cubic_share), last_(pixels - 1),
          first_(pixel_at(middle - reach())) {
        last_ = pixel_at(middle + reach());
    }

    [[nodiscard]] int first() const { return first_; }
    [[nodiscard]] int last() const { return last_; }

    [[nodiscard]] double share_of(int pixel) const {
        return (pixel == last_ ? 1 : share_before(pixel + 1)) - (pixel == first_ ? 0 : share_before(pixel));
    }

private:
    [[nodiscard]] int pixel_at(double place) const { return static_cast<int>(std::clamp<double>(place, 0, last_)); }
    [[nodiscard]] double reach() const { return width_ / 2 + std::ceil(cubic_share_); }

    [[nodiscard]] double share_before(int border) const {
        const double offset = border - middle_;
        const double cubic = cubic_weight(offset - 0.5) + cubic_weight(offset - 1.5) + cubic_weight(offset - 2.5);
        return std::lerp(std::clamp(offset / width_ + 0.5, 0.0, 1.0), cubic, cubic_share_);
    }

    double middle_;
    double width_;
    double cubic_share_;
    int last_;
    int first_;
};

/// The mean of the image's squares over a box. One that is as wide as a square interpolates linearly.
ColorField field_of(const Bitmap& bitmap, const Affine& from_pixels) {
    const Vec2 width = glm::max(from_pixels.disc_extent(), bitmap.smooth ? 1.0 : 0.0);
    const Vec2 cubic_share = bitmap.cubic_share(from_pixels.disc_extent());
    return [=, image = bitmap.image](Vec2 centre) {
        const Vec2 middle = from_pixels(centre);
        const Footprint columns{middle.x, width.x, cubic_share.x, image->size().x};
        const Footprint rows{middle.y, width.y, cubic_share.y, image->size().y};
        glm::dvec4 sum{0};
        for (int y = rows.first(); y <= rows.last(); ++y) {
            for (int x = columns.first(); x <= columns.last(); ++x) {
                sum += glm::dvec4{from_straight(glm::vec4{image->at(x, y)} / 255.0F)} *
                       (columns.share_of(x) * rows.share_of(y));
            }
        }
        return glm::vec4{glm::clamp(sum, 0.0, std::clamp(sum.a, 0.0, 1.0))};
    };
}

ColorField field_of(const Pattern& pattern, const Affine& to_pixels, const Area& area, const ArtworkDrawing& draw) {
    const PatternRaster raster = rasterise(pattern, to_pixels, area.box());
    Layer tile{{.max = raster.size}};
    for (const auto& piece : raster.pieces) {
        const Layer drawn = draw(*pattern.art, piece.view.transform, {.max = piece.view.size});
        tile.update({piece.corner, piece.corner + piece.view.size},
                    [&](glm::ivec2 pixel, glm::vec4) { return drawn.at(pixel - piece.corner); });
    }
    return [from_pixels = raster.from_pixels, size = raster.size, tile = std::move(tile)](Vec2 centre) {
        const Vec2 point = from_pixels(centre);
        return interpolated({std::fmod(point.x, size.x), std::fmod(point.y, size.y)},
                            [&](glm::ivec2 pixel) { return tile.at((pixel + 2 * size) % size); });
    };
}

} // namespace

ColorField color_field(const Paint& paint, const Affine& path_to_pixels, const Area& area, const ArtworkDrawing& draw) {
    const Affine to_pixels = path_to_pixels * paint.transform;
    const Affine from_pixels = to_pixels.inverse();
    // The limit keeps the squares of a point's coordinates finite.
    const bool invertible =
        std::ranges::all_of(from_pixels.coefficients(), [](double c) { return std::abs(c) < 1e100; });
    if (paint.transform.determinant() == 0 || !invertible) {
        return constant(glm::vec4{0});
    }
    return std::visit(
        [&]<class Source>(const Source& source) {
            if constexpr (std::is_same_v<Source, Pattern>) {
                return field_of(source, to_pixels, area, draw);
            } else {
                return field_of(source, from_pixels);
            }
        },
        paint.source);
}

} // namespace curvet::reference
