#include "curvet/formats/opendrive/reader.hpp"

#include "curvet/formats/opendrive/lanes.hpp"
#include "curvet/formats/opendrive/plan_view.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace curvet {
namespace opendrive {
namespace {

void read_lateral_profile(const Node& profile, Road& road) {
    road.bank = read_profile(profile.children("superelevation"));
    for (const auto& [other_side, crossfall] :
         {std::pair{"right", &road.left_crossfall}, {"left", &road.right_crossfall}}) {
        std::vector<Node> records = profile.children("crossfall");
        std::erase_if(records, [other = other_side](const Node& record) { return record.text("side") == other; });
        *crossfall = read_profile(records);
    }
    std::map<double, std::vector<RoadProfile::Piece>> shapes;
    for (const Node& shape : profile.children("shape")) {
        shapes[shape.number("s", 0)].push_back({shape.number("t", 0), shape.cubic()});
    }
    for (auto& [station, pieces] : shapes) {
        road.shapes.push_back({station, RoadProfile{std::move(pieces)}});
    }
    if (const Node surface = profile.child("crossSectionSurface")) {
        surface.warn("its crossSectionSurface is drawn flat");
    }
}

/// It says that it leads to its own start and nearly does, or else it plainly does.
bool is_loop(const Node& node, const Road& road) {
    const Node next = node.child("link").child("successor");
    const bool linked =
        next.text("elementType") == "road" && next.text("elementId") == road.id && next.text("contactPoint") != "end";
    const RoadPoint first = road_at(road, 0);
    const RoadPoint last = road_at(road, road.plan_length());
    const double gap = glm::distance(first.position, last.position);
    return road.plan_length() > 10 * gap + 1 &&
           (linked ? gap < 1 : gap < 1e-3 && glm::distance(first.forward, last.forward) < 1e-3);
}

class MapReader {
public:
    explicit MapReader(const Origin& origin) : flaws_(origin) {}

    /// Takes the children of the root.
    bool take(const XmlElement& element) {
        const std::string_view name = local_name(element);
        const Node node{&element, flaws_};
        if (element.parent == nullptr && name != "OpenDRIVE") {
            node.fail(fmt::format("this is not OpenDRIVE: its root is {}", quote(name)));
        }
        if (element.parent == nullptr || element.parent->parent != nullptr) {
            return name == "objects" || name == "signals" || name == "userData";
        }
        if (name == "header") {
            const Node offset = node.child("offset");
            placement_ = {{offset.number("x", 0), offset.number("y", 0), offset.number("z", 0)},
                          offset.number("hdg", 0)};
        } else if (name == "road") {
            add_road(node);
        } else if (name == "junction") {
            add_junction(node);
        }
        return true;
    }

    Document finish() && {
        for (const auto& [target, line] : references_) {
            if (!defined_.contains(target)) {
                flaws_.report(line, fmt::format("there is no {} {}", target.first, quote(target.second)));
            }
        }
        flaws_.finish();
        if (roads_.empty()) {
            flaws_.origin().fail(1, "the map has no roads");
        }
        return {.roads = std::move(roads_)};
    }

private:
    using Name = std::pair<std::string_view, std::string>; ///< "road" or "junction", and an id.

    void refer(const Node& from, std::string_view kind, std::string_view id) {
        if (!id.empty() && id != "-1") {
            references_.try_emplace({kind, std::string{id}}, from.line());
        }
    }

    void add_road(const Node& node) {
        Road road{.id = std::string{node.text("id")},
                  .name = std::string{node.text("name")},
                  .junction = std::string{node.text("junction") == "-1" ? "" : node.text("junction")},
                  .segments = read_plan_view(node, placement_)};
        if (!defined_.insert({"road", road.id}).second) {
            node.warn("another road has the same id");
        }
        if (road.segments.empty()) {
            node.warn("left out, since it has no length");
            return;
        }
        refer(node, "junction", road.junction);
        for (const char* end : {"predecessor", "successor"}) {
            const Node link = node.child("link").child(end);
            refer(link, link.text("elementType") == "junction" ? "junction" : "road", link.text("elementId"));
        }
        road.height = read_profile(node.child("elevationProfile").children("elevation"));
        if (placement_.shift.z != 0) {
            road.height = road.height.plus(placement_.shift.z);
        }
        read_lateral_profile(node.child("lateralProfile"), road);
        read_lanes(node, road);
        road.closed = is_loop(node, road);
        roads_.push_back(std::move(road));
    }

    void add_junction(const Node& node) {
        defined_.insert({"junction", std::string{node.text("id")}});
        for (const Node& connection : node.children("connection")) {
            for (const char* key : {"incomingRoad", "connectingRoad", "linkedRoad"}) {
                refer(connection, "road", connection.text(key));
            }
        }
    }

    Flaws flaws_;
    Placement placement_;
    std::vector<Road> roads_;
    std::set<Name> defined_;
    std::map<Name, std::size_t> references_; ///< With the line of the first.
};

} // namespace
} // namespace opendrive

Document parse_opendrive(std::string_view text, const Origin& origin) {
    opendrive::MapReader reader{origin};
    stream_xml(text, origin, [&](const XmlElement& element) { return reader.take(element); });
    return std::move(reader).finish();
}

} // namespace curvet
