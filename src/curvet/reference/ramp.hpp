#pragma once

#include "curvet/scene/paint.hpp"

#include <vector>

namespace curvet::reference {

/// A ramp as its first colour plus the changes from each stop to the next.
class RampColors {
public:
    explicit RampColors(const Ramp& ramp);

    /// Premultiplied. `per_pixel` is the length of t's gradient.
    [[nodiscard]] glm::vec4 at(double t, double per_pixel) const;

private:
    struct Change {
        double middle = 0;
        double length = 0;
        glm::vec4 by{0};
    };

    [[nodiscard]] glm::vec4 changes_before(double t, double per_pixel) const;

    glm::vec4 first_;
    std::vector<Change> changes_; ///< If they repeat, those of one period, which end on the first colour.
    double period_ = 0;
};

} // namespace curvet::reference
