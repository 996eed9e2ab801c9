#include "curvet/validate/picture_errors.hpp"

#include "curvet/scene/errors.hpp"

#include <algorithm>

namespace curvet {
namespace {

constexpr float flatness = 0.02F;

glm::vec4 premultiplied(Rgba8 pixel) {
    const glm::vec4 color = glm::vec4{pixel} / 255.0F;
    return color * glm::vec4{color.a, color.a, color.a, 1};
}

float largest(glm::vec4 v) { return std::max({v.r, v.g, v.b, v.a}); }

struct Range {
    glm::vec4 low;
    glm::vec4 high;
};

Range neighbourhood(const Image& image, int x, int y) {
    Range range{premultiplied(image.at(x, y)), premultiplied(image.at(x, y))};
    for (int near_y = std::max(y - 1, 0); near_y <= std::min(y + 1, image.size().y - 1); ++near_y) {
        for (int near_x = std::max(x - 1, 0); near_x <= std::min(x + 1, image.size().x - 1); ++near_x) {
            if (image.at(near_x, near_y) != image.at(x, y)) {
                const glm::vec4 color = premultiplied(image.at(near_x, near_y));
                range = {glm::min(range.low, color), glm::max(range.high, color)};
            }
        }
    }
    return range;
}

} // namespace

double pixel_error(Rgba8 pixel, Rgba8 truth) {
    return pixel == truth ? 0 : static_cast<double>(largest(glm::abs(premultiplied(pixel) - premultiplied(truth))));
}

PictureErrors compare(const Image& picture, const Image& truth) {
    if (picture.size() != truth.size()) {
        throw InputError("pictures of different sizes cannot be compared");
    }
    const glm::ivec2 size = truth.size();
    const int groups = std::min(size.x, 128);
    PictureErrors errors;
    errors.worst_by_column.resize(static_cast<std::size_t>(groups));
    std::pair<bool, double> worst_rank{false, 0};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 expected = premultiplied(truth.at(x, y));
            const auto [low, high] = neighbourhood(truth, x, y);
            const bool flat = largest(high - low) < flatness;
            const double error = pixel_error(picture.at(x, y), truth.at(x, y));
            const bool wrong = error > (flat ? max_flat_error : max_error);
            errors.wrong_pixels += wrong ? 1 : 0;
            if (std::pair{wrong, error} > worst_rank) {
                worst_rank = {wrong, error};
                errors.worst_pixel = {x, y};
            }
            double& column = errors.worst_by_column[static_cast<std::size_t>(x * groups / size.x)];
            column = std::max(column, error);
            const bool partly_covered = !flat && expected.a > flatness && expected.a < 1 - flatness;
            if (partly_covered || largest(glm::min(expected - low, high - expected)) > flatness) {
                ++errors.edge_pixels;
                errors.mean_edge_error += error;
            }
        }
    }
    errors.worst = std::ranges::max(errors.worst_by_column);
    errors.mean_edge_error /= static_cast<double>(std::max<std::size_t>(errors.edge_pixels, 1));
    return errors;
}

} // namespace curvet
