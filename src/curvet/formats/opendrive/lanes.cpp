#include "curvet/formats/opendrive/lanes.hpp"

#include <algorithm>
#include <map>

namespace curvet::opendrive {
namespace {

constexpr double standard_width = 0.12;
constexpr double bold_width = 0.25;
constexpr double default_dash = 3;
constexpr double default_gap = 6;

LaneType read_type(const Node& lane) {
    static const std::map<std::string_view, LaneType> others{
        {"", LaneType::none},         {"stop", LaneType::shoulder},        {"walking", LaneType::sidewalk},
        {"tram", LaneType::rail},     {"roadworks", LaneType::restricted}, {"special1", LaneType::none},
        {"special2", LaneType::none}, {"special3", LaneType::none}};
    const std::string name = lower_case(lane.text("type"));
    if (const auto* same = std::ranges::find(lane_type_names, name); same != lane_type_names.end()) {
        return static_cast<LaneType>(same - lane_type_names.begin());
    }
    // The rest are ramps, entries, exits and lanes for some kinds of traffic.
    return others.contains(name) ? others.at(name) : LaneType::driving;
}

Color read_color(const Node& node, Color otherwise) {
    static const std::map<std::string_view, Color> colors{{"white", white},
                                                          {"yellow", {0.98F, 0.8F, 0.16F}},
                                                          {"blue", {0.25F, 0.5F, 0.95F}},
                                                          {"green", {0.2F, 0.7F, 0.35F}},
                                                          {"red", {0.88F, 0.2F, 0.18F}},
                                                          {"orange", {0.98F, 0.55F, 0.12F}},
                                                          {"violet", {0.62F, 0.38F, 0.85F}},
                                                          {"black", black}};
    const auto found = colors.find(lower_case(node.text("color")));
    return found == colors.end() ? otherwise : found->second;
}

double read_width(const Node& node, double otherwise) {
    const double width = node.number("width", 0);
    return width > 0 ? width : otherwise;
}

/// The lines that a <roadMark> spells out.
std::vector<Marking> listed_lines(const Node& mark, const Marking& look) {
    std::vector<Marking> lines;
    const auto line_of = [&](const Node& node) {
        return Marking{look.start + std::max(node.number("sOffset", 0), 0.0), look.end, node.number("tOffset", 0),
                       read_width(node, look.width), read_color(node, look.color)};
    };
    for (const Node& node : mark.child("type").children("line")) {
        Marking line = line_of(node);
        if (node.number("space", 0) > 0) {
            line.dash = node.number("length", 0);
            line.gap = node.number("space");
            line.dash_start = line.start;
        }
        if (line.gap == 0 || line.dash > 0) {
            lines.push_back(line);
        }
    }
    for (const Node& node : mark.child("explicit").children("line")) {
        Marking& line = lines.emplace_back(line_of(node));
        line.end = std::min(line.end, line.start + node.number("length", 0));
    }
    return lines;
}

/// The lines that its type names. A pair reads from the inside outwards, or on the centre lane from left to right.
std::vector<Marking> named_lines(std::string_view type, const Marking& look, bool on_left) {
    if (type == "botts dots") {
        return {{look.start, look.end, 0, look.width, look.color, look.width, 1.2 - std::min(look.width, 0.6)}};
    }
    std::vector<Marking> lines;
    while (!type.empty()) {
        const std::string_view word = take_until(type, ' ');
        if (word == "solid" || word == "broken") {
            Marking& line = lines.emplace_back(look);
            line.dash = word == "broken" ? default_dash : 0;
            line.gap = word == "broken" ? default_gap : 0;
        }
    }
    if (lines.size() == 2) {
        lines[0].offset = on_left ? -look.width : look.width;
        lines[1].offset = -lines[0].offset;
    }
    return lines;
}

class SectionReader {
public:
    explicit SectionReader(const Road& road) : road_(&road) {}

    LaneSection read(const Node& node, double start, double end) {
        start_ = start;
        end_ = end;
        arriving_ = std::exchange(leaving_, {});
        return {start, read_side(node, true), read_side(node, false),
                read_markings(node.child("center").child("lane"), 0)};
    }

    /// From the middle outwards.
    static std::vector<Node> lanes_of(const Node& section, bool left) {
        std::vector<Node> lanes = section.child(left ? "left" : "right").children("lane");
        std::erase_if(lanes, [](const Node& lane) { return lane.number("id") == 0; });
        std::ranges::stable_sort(lanes, {}, [](const Node& lane) { return std::abs(lane.number("id")); });
        return lanes;
    }

private:
    std::vector<Lane> read_side(const Node& section, bool left) {
        std::vector<Lane> lanes;
        for (const Node& node : lanes_of(section, left)) {
            const double id = node.number("id");
            if (id != static_cast<double>(lanes.size() + 1) * (left ? 1 : -1)) {
                node.warn(fmt::format("lane {} is number {} on the {}", id, lanes.size() + 1, left ? "left" : "right"));
            }
            lanes.push_back({read_type(node), read_lane_width(node, lanes, left), read_markings(node, id),
                             node.text("level") == "true" || node.text("level") == "1"});
        }
        return lanes;
    }

    /// A border is the outer edge's own offset. Some exporters leave out its sign on the right.
    [[nodiscard]] RoadProfile read_lane_width(const Node& lane, const std::vector<Lane>& inner, bool left) const {
        if (const std::vector<Node> widths = lane.children("width"); !widths.empty()) {
            return read_profile(widths, "sOffset", start_);
        }
        const RoadProfile border = read_profile(lane.children("border"), "sOffset", start_);
        if (border.pieces().empty()) {
            lane.warn(fmt::format("lane {} has no width", lane.text("id")));
            return {};
        }
        const double middle = (start_ + end_) / 2;
        const double side = left ? 1 : -1;
        const bool unsigned_border = !left && border(middle) > std::max(road_->lane_offset(middle), 0.0);
        RoadProfile width = RoadProfile{}.plus(border, unsigned_border ? 1 : side).plus(offset_in_section(), -side);
        for (const Lane& other : inner) {
            width = width.plus(other.width, -1);
        }
        return width;
    }

    [[nodiscard]] RoadProfile offset_in_section() const {
        const auto& all = road_->lane_offset.pieces();
        std::vector pieces{road_->lane_offset.piece_at(start_)};
        for (auto piece = std::ranges::upper_bound(all, start_, {}, &RoadProfile::Piece::start);
             piece != all.end() && piece->start < end_; ++piece) {
            pieces.push_back(*piece);
        }
        return RoadProfile{std::move(pieces)};
    }

    std::vector<Marking> read_markings(const Node& lane, double id) {
        std::vector<Node> marks = lane.children("roadMark");
        const std::vector<double> starts = sort_records(marks, "sOffset");
        std::vector<Marking> markings;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const Node& mark = marks[i];
            const std::string type = lower_case(mark.text("type"));
            const Marking look{.start = start_ + starts[i],
                               .end = i + 1 < marks.size() ? start_ + starts[i + 1] : end_,
                               .width = read_width(mark, mark.text("weight") == "bold" ? bold_width : standard_width),
                               .color = read_color(mark, white)};
            const bool spelled_out = mark.child("type").child("line") || mark.child("explicit").child("line");
            for (Marking& line : spelled_out ? listed_lines(mark, look) : named_lines(type, look, id > 0)) {
                if (line.start < line.end && type != "none") {
                    carry_dashes(line, id);
                    markings.push_back(line);
                }
            }
        }
        return markings;
    }

    /// Dashes that run on into the next section keep their rhythm, even if their lane gets a new number there.
    void carry_dashes(Marking& line, double id) {
        if (line.gap == 0) {
            return;
        }
        for (const double lane : {id, HUGE_VAL}) {
            const auto before = arriving_.find({line.dash, line.gap, lane});
            if (before != arriving_.end() && line.start == start_) {
                line.dash_start = before->second;
                break;
            }
        }
        for (const double lane : {id, HUGE_VAL}) {
            if (line.end >= end_) {
                leaving_[{line.dash, line.gap, lane}] = line.dash_start;
            }
        }
    }

    const Road* road_;
    double start_ = 0;
    double end_ = 0;
    /// The start of a dash, by the dash, the gap and the lane, where infinity is any lane.
    std::map<std::array<double, 3>, double> arriving_;
    std::map<std::array<double, 3>, double> leaving_;
};

/// The side that a section for the other side alone leaves as it was.
std::vector<Lane> carried_on(std::vector<Lane> lanes, double start, double end) {
    for (Lane& lane : lanes) {
        for (Marking& marking : lane.markings) {
            marking.end = marking.end == start ? end : marking.end;
        }
    }
    return lanes;
}

int lane_number(const Node& node) { return static_cast<int>(std::clamp(node.number("id", 0), -1e6, 1e6)); }

/// Those of the lanes at one end. Each road through a junction has its own links, so the junction's are not needed.
void read_links(const Node& node, const Node& section, bool at_end, Road& road) {
    const char* name = at_end ? "successor" : "predecessor";
    const Node link = node.child("link").child(name);
    if (link.text("elementType") != "road" || link.text("contactPoint").empty()) {
        return;
    }
    for (const bool left : {true, false}) {
        for (const Node& lane : SectionReader::lanes_of(section, left)) {
            // Where a lane splits, it cannot meet both of those that follow.
            if (const std::vector<Node> others = lane.child("link").children(name); others.size() == 1) {
                road.links.push_back({lane_number(lane), at_end, std::string{link.text("elementId")},
                                      lane_number(others.front()), link.text("contactPoint") == "end"});
            }
        }
    }
}

} // namespace

void read_lanes(const Node& node, Road& road) {
    const Node lanes = node.child("lanes");
    road.lane_offset = read_profile(lanes.children("laneOffset"));
    std::vector<Node> sections = lanes.children("laneSection");
    const std::vector<double> starts = sort_records(sections, "s");
    SectionReader reader{road};
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const double end = i + 1 < sections.size() ? starts[i + 1] : road.plan_length();
        LaneSection section = reader.read(sections[i], starts[i], end);
        if (sections[i].text("singleSide") == "true" && i > 0) {
            for (const auto side : {&LaneSection::left, &LaneSection::right}) {
                if ((section.*side).empty()) {
                    section.*side = carried_on(road.sections.back().*side, section.start, end);
                }
            }
        }
        if (section.left.empty() && section.right.empty() && !section.markings.empty()) {
            // Stop lines are often written as roads that are nothing but a mark. It needs a lane to lie on.
            section.right.push_back({.markings = section.markings});
        }
        road.sections.push_back(std::move(section));
    }
    if (std::ranges::all_of(road.sections,
                            [](const LaneSection& each) { return each.left.empty() && each.right.empty(); })) {
        node.warn("it has no lanes, and is drawn as a line");
        road.sections.clear();
        return;
    }
    read_links(node, sections.front(), false, road);
    read_links(node, sections.back(), true, road);
}

} // namespace curvet::opendrive
