#include "curvet/scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>

namespace curvet {
namespace {

using curvet::check;

void require(std::string_view what, double value, double lowest = -max_magnitude, double highest = max_magnitude) {
    if (!(value >= lowest && value <= highest)) {
        throw InputError(fmt::format("{} is {}, but must be between {} and {}", what, value, lowest, highest));
    }
}

void check(Color color) {
    for (const float channel : {color.r, color.g, color.b, color.a}) {
        require("a colour channel", static_cast<double>(channel), 0, 1);
    }
}

void check(Vec2 point) {
    require("a coordinate", point.x);
    require("a coordinate", point.y);
}

void check(Vec3 point) {
    check(Vec2{point});
    require("a coordinate", point.z);
}

void check(const RibbonValue& value) {
    for (const double coefficient : value) {
        require("a ribbon's edge or station", coefficient);
    }
}

void check(const Box2& region) {
    check(region.min);
    check(region.max);
}

void check(const Ramp& ramp) {
    if (ramp.stops.empty()) {
        throw InputError("a gradient needs at least one stop");
    }
    double previous = 0;
    for (const Stop& stop : ramp.stops) {
        require("a stop's offset", stop.offset, previous, 1);
        check(stop.color);
        previous = stop.offset;
    }
}

void check(const FilterStep& step, std::size_t earlier_steps) {
    for (const std::size_t input : std::span{step.inputs}.first(step.input_count())) {
        require("a filter step's input", static_cast<double>(input), 0, static_cast<double>(earlier_steps));
    }
    check(step.region);
    std::span<const float> factors;
    if (const auto* blur = std::get_if<Blur>(&step.operation)) {
        require("a blur's deviation", blur->deviation.x, 0);
        require("a blur's deviation", blur->deviation.y, 0);
    } else if (const auto* offset = std::get_if<Offset>(&step.operation)) {
        check(offset->shift);
    } else if (const auto* flood = std::get_if<Flood>(&step.operation)) {
        check(flood->color);
    } else if (const auto* matrix = std::get_if<ColorMatrix>(&step.operation)) {
        factors = matrix->rows;
    } else if (const auto* arithmetic = std::get_if<Arithmetic>(&step.operation)) {
        factors = arithmetic->k;
    }
    for (const float factor : factors) {
        require("a filter's factor", static_cast<double>(factor));
    }
}

void check(const Filter& filter) {
    if (filter.steps.empty()) {
        throw InputError("a filter needs at least one step");
    }
    check(filter.region);
    check(filter.transform);
    for (std::size_t i = 0; i < filter.steps.size(); ++i) {
        check(filter.steps[i], i);
    }
}

/// What drawing something takes, counting an artwork again for each use of it.
struct Load {
    double shapes = 0;
    int depth = 0;

    void include(Load other, int levels_down) {
        constexpr double max_shapes = 1 << 24;
        shapes += other.shapes;
        depth = std::max(depth, other.depth + levels_down);
        if (shapes > max_shapes) {
            throw InputError(fmt::format("its masks and patterns draw more than {:.0f} paths", max_shapes));
        }
        require("the depth of groups, masks and patterns", depth, 0, max_nesting);
    }
};

/// Checks each shared artwork once.
class Checker {
public:
    Load shape(const Shape& shape) {
        check(shape.stroke);
        check(shape.transform);
        for (const Color color : shape.color.values()) {
            check(color);
        }
        for (const Path3& path : shape.subpaths) {
            for (const Vec3 point : path.control_points()) {
                check(Vec2{point});
                require("a coordinate", point.z);
            }
        }
        Load load = paint(shape.stroke_paint);
        if (shape.fill) {
            check(shape.fill->color);
            load.include(paint(shape.fill->paint), 0);
        }
        return load;
    }

    Load content(std::span<const Shape> shapes, std::span<const Group> groups) {
        Load load;
        std::vector<std::size_t> ends{shapes.size()};
        for (std::size_t i = 0; i < shapes.size() || !groups.empty(); ++i) {
            try {
                for (; !groups.empty() && (groups.front().first <= i || i >= shapes.size());
                     groups = groups.subspan(1)) {
                    if (groups.front().first != i || groups.front().count - 1 >= ends.back() - i) {
                        throw InputError("groups must be in order, hold at least one path, and be nested or apart");
                    }
                    ends.push_back(i + groups.front().count);
                    load.include(group(groups.front()), static_cast<int>(ends.size()) - 1);
                }
                load.include(shape(shapes[i]), static_cast<int>(ends.size()) - 1);
            } catch (const InputError& error) {
                throw nesting_ > 0 ? error : InputError(fmt::format("path {}: {}", i, error.what()));
            }
            while (ends.size() > 1 && ends.back() == i + 1) {
                ends.pop_back();
            }
        }
        return load;
    }

private:
    Load artwork(const Shared<Artwork>& art) {
        if (!art) {
            throw InputError("a mask or pattern has no artwork");
        }
        if (!loads_.contains(art.get())) {
            require("the depth of masks and patterns", ++nesting_, 0, max_nesting);
            Load load{.shapes = static_cast<double>(art->shapes.size() + 1)};
            load.include(content(art->shapes, art->groups), 1);
            --nesting_;
            loads_[art.get()] = load;
        }
        return loads_[art.get()];
    }

    Load paint(const Shared<Paint>& paint) {
        if (!paint) {
            return {};
        }
        check(paint->transform);
        if (const auto* linear = std::get_if<LinearGradient>(&paint->source)) {
            check(Box2{linear->from, linear->to});
            check(linear->ramp);
        } else if (const auto* radial = std::get_if<RadialGradient>(&paint->source)) {
            check(Box2{radial->from.centre, radial->to.centre});
            require("a gradient's radius", radial->from.radius, 0);
            require("a gradient's radius", radial->to.radius, 0);
            check(radial->ramp);
        } else if (const auto* pattern = std::get_if<Pattern>(&paint->source)) {
            require("a pattern's width", pattern->size.x, 1 / max_magnitude);
            require("a pattern's height", pattern->size.y, 1 / max_magnitude);
            check(pattern->view);
            return artwork(pattern->art);
        } else if (const Shared<Image>& image = std::get<Bitmap>(paint->source).image;
                   !image || image->pixels().empty()) {
            throw InputError("a bitmap has no pixels");
        }
        return {};
    }

    Load group(const Group& group) {
        require("a group's opacity", static_cast<double>(group.opacity), 0, 1);
        if (group.filter) {
            check(*group.filter);
        }
        Load load;
        for (const Mask& mask : group.masks) {
            check(mask.transform);
            load.include(artwork(mask.art), 0);
        }
        return load;
    }

    std::map<const Artwork*, Load> loads_;
    int nesting_ = 0;
};

} // namespace

void check(const Stroke& stroke) {
    for (const double width : stroke.width.values()) {
        require("the stroke width", width, 0);
    }
    require("the miter limit", stroke.miter_limit, 1);
    for (const double length : stroke.dash) {
        require("a dash length", length, 0);
    }
    require("the dash offset", stroke.dash_offset);
}

void check_dash_count(double count) {
    constexpr double max_dashes = 4e6;
    if (!(count <= max_dashes)) {
        throw InputError(fmt::format("a dash pattern is too fine: it gives {:.3g} dashes, and the limit is {:.0f}",
                                     count, max_dashes));
    }
}

void check(const Affine& transform) {
    for (const double coefficient : transform.coefficients()) {
        require("a transform's coefficient", coefficient);
    }
}

void check(const Shape& shape) { Checker{}.shape(shape); }

void check(const Camera& camera) {
    for (const Vec3 point : {camera.eye, camera.target, camera.up}) {
        check(point);
    }
    require("the camera's near depth", camera.near_depth, 1 / max_magnitude);
    if (!std::isnormal(glm::length(glm::cross(camera.target - camera.eye, camera.up)))) {
        throw InputError("a camera must look at a target away from its eye, and not along its up direction");
    }
}

void check(const Ribbon& ribbon) {
    if (ribbon.lanes.empty()) {
        throw InputError("a ribbon needs at least one lane");
    }
    for (std::size_t i = 0; i < 4; ++i) {
        check(ribbon.spine.points.at(i));
        check(ribbon.across.points.at(i));
    }
    check(ribbon.station);
    check(ribbon.edge);
    for (const RibbonLane& lane : ribbon.lanes) {
        check(lane.edge);
        check(lane.colors[0]);
        check(lane.colors[1]);
    }
    for (const RibbonMark& mark : ribbon.marks) {
        check(mark.centre);
        check(mark.color);
        require("a mark's width", mark.width, 0);
        require("a mark's dash", mark.dash, 0);
        require("a mark's gap", mark.gap, 0);
        require("the start of a mark's dash", mark.dash_start);
    }
}

void check(const Scene& scene) {
    if (scene.camera) {
        check(*scene.camera);
    }
    for (const Ribbon& ribbon : scene.ribbons) {
        check(ribbon);
    }
    check(scene.background);
    check(scene.view);
    Checker{}.content(scene.shapes, scene.groups);
}

} // namespace curvet
