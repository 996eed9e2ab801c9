#include "curvet/viewer/window/controls.hpp"

#include <fmt/format.h>
#include <imgui.h>

namespace curvet::viewer {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void write(std::string_view text, std::optional<Color> color = {}) {
    ImGui::PushStyleColor(ImGuiCol_Text,
                          color ? ImVec4{color->r, color->g, color->b, 1} : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool button(const char* label, bool enabled = true) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    ImGui::SameLine();
    return pressed;
}

bool slider(const char* label, double& value, double lowest, double highest, const char* format) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &lowest, &highest, format,
                               ImGuiSliderFlags_AlwaysClamp);
}

void show_file(Controls& controls) {
    Session& session = controls.session;
    const std::optional<std::size_t> page = session.page();
    ImGui::SetNextItemWidth(-1);
    const std::string shown = page ? std::string{gallery()[*page].title} : session.name();
    if (ImGui::BeginCombo("##gallery", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < gallery().size(); ++i) {
            if (ImGui::Selectable(std::string{gallery()[i].title}.c_str(), page == i)) {
                session.show_page(i);
            }
        }
        ImGui::EndCombo();
    }
    if (page) {
        write(gallery()[*page].note);
    }
    if (button("Save", session.draft.modified())) {
        session.save();
    }
    if (button("Undo", session.draft.can_undo())) {
        session.attempt([&] { session.editor.undo(); });
    }
    if (button("Redo", session.draft.can_redo())) {
        session.attempt([&] { session.editor.redo(); });
    }
    if (button("Fit")) {
        session.view.fit(*session.draft.scene());
    }
    if (button(session.view.is_3d() ? "2D" : "3D")) {
        controls.toggle_3d();
    }
    if (button("Keys")) {
        controls.shows_keys = !controls.shows_keys;
    }
    ImGui::NewLine();
}

void show_construction(Session& session, std::size_t curve) {
    slider("t", session.overlays.t, 0, 1, "%.3f");
    const auto count = static_cast<int>(piece_count(session.draft.spline(curve), session.draft.curves()[curve].path));
    int number = static_cast<int>(session.editor.piece()) + 1;
    if (count > 1 && ImGui::SliderInt("Segment", &number, 1, count, "%d", ImGuiSliderFlags_AlwaysClamp)) {
        session.editor.select_piece(static_cast<std::size_t>(number - 1));
    }
}

void show_legend(const char* orange, const char* green) {
    write(orange, ink::orange);
    ImGui::SameLine();
    write(green, ink::green);
}

void show_overlays(Controls& controls, const Inspection* inspection) {
    Session& session = controls.session;
    for (const auto& [label, key, state] : overlay_switches) {
        ImGui::Checkbox(label, &(session.overlays.*state));
        ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::GetFontSize());
        ImGui::TextDisabled("%c", key);
        if (!(session.overlays.*state)) {
            continue;
        }
        ImGui::Indent();
        if (const auto curve = session.editor.curve(); curve && state == &Overlays::construction) {
            show_construction(session, *curve);
        } else if (state == &Overlays::ticks) {
            show_legend("equal t", "equal distance");
        } else if (state == &Overlays::riders) {
            show_legend("constant t", "constant speed");
        } else if (inspection != nullptr && !inspection->error.empty() &&
                   (state == &Overlays::triangles || state == &Overlays::difference)) {
            write(inspection->error, ink::red);
        } else if (state == &Overlays::difference) {
            write(inspection == nullptr ? "Comparing..."
                                        : fmt::format("Worst {:.3f}, mean on edges {:.4f}",
                                                      inspection->worst_difference, inspection->mean_edge_difference));
        }
        ImGui::Unindent();
    }
}

void show_roads(Controls& controls) {
    Tour& tour = controls.tour;
    const std::vector<Road>& roads = controls.session.draft.roads();
    tour.road = std::min(tour.road, roads.size() - 1);
    int number = static_cast<int>(tour.road) + 1;
    if (roads.size() > 1 &&
        ImGui::SliderInt("Road", &number, 1, static_cast<int>(roads.size()), "%d", ImGuiSliderFlags_AlwaysClamp)) {
        tour.road = static_cast<std::size_t>(number - 1);
    }
    ImGui::Checkbox("Drive", &tour.driving);
    ImGui::SameLine();
    ImGui::Checkbox("Pause", &controls.paused);
    slider("Station", tour.station, 0, roads[tour.road].plan_length(), "%.1f m");
    slider("Speed", tour.speed, 5, 300, "%.0f km/h");
    write(tour.readings());

    const std::vector<RoadFinding>& findings = tour.findings();
    write(findings.empty() ? "No findings" : fmt::format("Findings: {}. Click one to go there.", findings.size()));
    const float rows = std::min(static_cast<float>(findings.size()), 6.0F) + 0.3F;
    if (findings.empty() || !ImGui::BeginListBox("##findings", {-1, rows * ImGui::GetTextLineHeightWithSpacing()})) {
        return;
    }
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(findings.size()));
    while (visible.Step()) {
        for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
            const RoadFinding& finding = findings[static_cast<std::size_t>(i)];
            const std::string label =
                fmt::format("{} on {} at {:.1f} m##{}", flaw_kind_names.at(static_cast<std::size_t>(finding.kind)),
                            roads[finding.road].id.empty() ? "the road" : roads[finding.road].id, finding.station, i);
            if (ImGui::Selectable(label.c_str(), finding.road == tour.road && finding.station == tour.station)) {
                tour.visit(finding);
            }
        }
    }
    ImGui::EndListBox();
}

void show_readings(const Readings& readings) {
    std::string text = fmt::format("{:.1f} ms, {} patches", readings.frame_ms, readings.patches);
    text += readings.ribbons > 0 ? fmt::format(", {} ribbons", readings.ribbons) : " in the last frame";
    if (const Inspection* found = readings.inspection;
        found != nullptr && found->inquiry.triangles && found->error.empty()) {
        text += fmt::format("\n{} stroke triangles, levels to {}", found->triangle_count(), found->highest_level());
    } else {
        text += "\nG counts the triangles";
    }
    ImGui::TextDisabled("%s\n%s", text.c_str(), readings.device.c_str());
}

/// Over the picture, from its top or its bottom.
void show_banner(const char* name, const std::string& text, Color color, const Box2& area, float height) {
    if (text.empty()) {
        return;
    }
    const glm::vec2 corner{area.min.x, lerp(area.min.y, area.max.y, static_cast<double>(height))};
    ImGui::SetNextWindowPos({corner.x, corner.y}, ImGuiCond_Always, {0, height});
    ImGui::SetNextWindowSize({static_cast<float>(area.size().x), 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, {color.r, color.g, color.b, 1});
    ImGui::Begin(name, nullptr, fixed | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    write(text, white);
    ImGui::End();
    ImGui::PopStyleColor();
}

void centre_next_window(const Box2& area) {
    const glm::vec2 centre{area.centre()};
    ImGui::SetNextWindowPos({centre.x, centre.y}, ImGuiCond_Always, {0.5F, 0.5F});
}

void ask(Session& session, const Question& question) {
    centre_next_window(session.view.area());
    ImGui::SetNextWindowFocus();
    ImGui::Begin("question", nullptr, fixed | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextUnformatted(question.text.c_str());
    std::optional<std::size_t> chosen;
    for (std::size_t i = 0; i < question.answers.size(); ++i) {
        const std::string& label = question.answers[i].label;
        if (button((question.takes_keys ? fmt::format("{}  {}", i + 1, label) : label).c_str()) ||
            (question.takes_keys && ImGui::IsKeyPressed('1' + static_cast<int>(i), false))) {
            chosen = i;
        }
    }
    ImGui::End();
    if (chosen || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false)) {
        session.answer(chosen.value_or(question.answers.size() - 1));
    }
}

} // namespace

void show_panel(Controls& controls, const Readings& readings, float scale) {
    Session& session = controls.session;
    const auto section = [](const char* title) {
        return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
    };
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({panel_width * scale, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("panel", nullptr, fixed | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::BeginDisabled(session.question().has_value());
    show_file(controls);
    ImGui::BeginChild("sections", {0, -3 * ImGui::GetTextLineHeightWithSpacing()});
    if (!session.draft.roads().empty() && section("Roads")) {
        show_roads(controls);
    }
    if (section("Curve")) {
        show_curve_fields(session);
    }
    if (section("Overlays")) {
        show_overlays(controls, readings.inspection);
    }
    ImGui::EndChild();
    ImGui::Separator();
    show_readings(readings);
    ImGui::EndDisabled();
    ImGui::End();

    show_banner("errors", readings.errors, ink::red, session.view.area(), 0);
    show_banner("notice", session.notice, ink::dark, session.view.area(), 1);
    if (controls.shows_keys) {
        centre_next_window(session.view.area());
        ImGui::Begin("Keys", &controls.shows_keys, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
        list_keys();
        ImGui::End();
    }
    if (const std::optional<Question>& question = session.question()) {
        ask(session, *question);
    }
}

} // namespace curvet::viewer
