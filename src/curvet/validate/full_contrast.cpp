#include "curvet/validate/full_contrast.hpp"

#include <map>

namespace curvet {
namespace {

/// Seven of the eight, so that in a run of shapes with a fill and a stroke each, the fills get all of them.
constexpr std::array<Color, 7> corners{{black, {1, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 1}, {1, 0, 1}, {0, 1, 0}}};

class Stripper {
public:
    void strip(std::vector<Shape>& shapes, std::vector<Group>& groups) {
        std::size_t count = 0;
        for (Shape& shape : shapes) {
            if (shape.fill) {
                shape.fill->color = corners.at(count++ % corners.size());
                shape.fill->paint = {};
            }
            shape.color = corners.at(count++ % corners.size());
            shape.stroke_paint = {};
        }
        std::erase_if(groups, [](const Group& group) { return group.masks.empty(); });
        for (Group& group : groups) {
            group = {.first = group.first, .count = group.count, .masks = group.masks};
            for (Mask& mask : group.masks) {
                mask = {.art = stripped(*mask.art), .transform = mask.transform};
            }
        }
    }

private:
    /// What was shared stays so, or masks within masks could multiply.
    Shared<Artwork> stripped(const Artwork& original) {
        Shared<Artwork>& result = done_[&original];
        if (!result) {
            Artwork art = original;
            strip(art.shapes, art.groups);
            result = share(std::move(art));
        }
        return result;
    }

    std::map<const Artwork*, Shared<Artwork>> done_;
};

} // namespace

Scene at_full_contrast(const Scene& scene) {
    Scene bare = scene;
    bare.background = transparent;
    Stripper{}.strip(bare.shapes, bare.groups);
    for (Ribbon& ribbon : bare.ribbons) {
        for (std::size_t i = 0; i < ribbon.lanes.size(); ++i) {
            ribbon.lanes[i].colors.fill(corners.at(i % corners.size()));
        }
        for (RibbonMark& mark : ribbon.marks) {
            mark.color = white;
        }
    }
    return bare;
}

} // namespace curvet
