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

} // namespace

PictureErrors compare(const Image& picture, const Image& truth) {
    if (picture.size() != truth.size()) {
        throw InputError("pictures of different sizes cannot be compared");
    }
    const glm::ivec2 size = truth.size();
    PictureErrors errors;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 expected = premultiplied(truth.at(x, y));
            glm::vec4 low = expected;
            glm::vec4 high = expected;
            for (int near_y = std::max(y - 1, 0); near_y <= std::min(y + 1, size.y - 1); ++near_y) {
                for (int near_x = std::max(x - 1, 0); near_x <= std::min(x + 1, size.x - 1); ++near_x) {
                    if (truth.at(near_x, near_y) != truth.at(x, y)) {
                        low = glm::min(low, premultiplied(truth.at(near_x, near_y)));
                        high = glm::max(high, premultiplied(truth.at(near_x, near_y)));
                    }
                }
            }
            const bool flat = largest(high - low) < flatness;
            const auto error = static_cast<double>(largest(glm::abs(premultiplied(picture.at(x, y)) - expected)));
            if (error > (flat ? max_flat_error : max_error) && errors.wrong_pixels++ == 0) {
                errors.first_wrong = {x, y};
            }
            errors.worst = std::max(errors.worst, error);
            const bool partly_covered = !flat && expected.a > flatness && expected.a < 1 - flatness;
            if (partly_covered || largest(glm::min(expected - low, high - expected)) > flatness) {
                ++errors.edge_pixels;
                errors.mean_edge_error += error;
            }
        }
    }
    errors.mean_edge_error /= static_cast<double>(std::max<std::size_t>(errors.edge_pixels, 1));
    return errors;
}

} // namespace curvet
