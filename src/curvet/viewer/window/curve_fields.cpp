#include "curvet/curves/nearest.hpp"
#include "curvet/formats/json/path_types.hpp"
#include "curvet/viewer/road_edits.hpp"
#include "curvet/viewer/window/controls.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <imgui.h>

namespace curvet::viewer {
namespace {

using Pointer = Json::json_pointer;

std::optional<std::string> choose(const char* label, const std::string& now, std::span<const std::string_view> names) {
    std::optional<std::string> chosen;
    if (ImGui::BeginCombo(label, now.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view name : names) {
            if (ImGui::Selectable(std::string{name}.c_str(), name == now)) {
                chosen = name;
            }
        }
        ImGui::EndCombo();
    }
    return chosen;
}

/// The fields of one curve. They read the draft, so the edit that one asks for waits until all are shown.
class Fields {
public:
    Fields(Session& session, std::size_t curve)
        : session_(&session), curve_(curve), entry_(&session.draft.entry(curve)),
          spline_(&session.draft.spline(curve)) {}

    [[nodiscard]] std::function<void()> show() {
        show_shape();
        if (const std::optional<std::size_t> shape = session_->draft.curves()[curve_].shape) {
            show_stroke(session_->draft.scene()->shapes[*shape]);
        } else {
            show_road();
        }
        if (const std::optional<Handle> handle = session_->editor.handle()) {
            show_point(*handle);
        }
        return edit_;
    }

private:
    void edit_spline(const Draft::Change& change) {
        edit_ = [session = session_, curve = curve_, change] {
            session->draft.edit_spline(curve, change);
            session->editor.select(curve, session->editor.handle());
        };
    }

    void edit_entry(const Draft::Change& change) {
        edit_ = [session = session_, curve = curve_, change] { session->draft.edit_entry(curve, change); };
    }

    void set(const char* place, const Json& value) {
        edit_entry([=](Json& entry) { entry[Pointer{place}] = value; });
    }

    void show_parameter(const char* label, const std::string& key, double otherwise, double lowest) {
        const double highest = 1;
        if (!json::path_type_allows(type_of(*spline_), key)) {
            return;
        }
        const Json now = spline_->value(key, Json(otherwise));
        // Of a list, it is the selected point's value.
        const std::size_t point = session_->editor.handle().value_or(Handle{}).index;
        double value = now.is_array() ? now[point] : now;
        if (ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &lowest, &highest, "%.2f")) {
            edit_spline([=](Json& spline) { (now.is_array() ? spline[key][point] : spline[key]) = tidied(value); });
        }
    }

    void show_shape() {
        const std::string type = type_of(*spline_);
        if (const auto chosen = choose("Type", type, json::path_type_names())) {
            edit_spline([name = *chosen](Json& spline) { set_type(spline, name); });
        }
        show_parameter("Alpha", "alpha", type == "c2" ? 0 : 0.5, 0);
        show_parameter("Tension", "tension", 0, -1);
        show_parameter("Continuity", "continuity", 0, -1);
        show_parameter("Bias", "bias", 0, -1);
        if (bool closed = spline_->value("closed", false); ImGui::Checkbox("Closed", &closed)) {
            edit_spline([=](Json& spline) { set_closed(spline, closed); });
        }
    }

    void show_color(const char* label, const char* place, Color color) {
        glm::vec4 channels = color.straight();
        ImGui::SameLine();
        if (ImGui::ColorEdit4(label, glm::value_ptr(channels), ImGuiColorEditFlags_NoInputs)) {
            const glm::ivec4 bytes{channels * 255.0F + 0.5F};
            const std::string text = fmt::format("#{:02x}{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b, bytes.a);
            // The colour that was shown had the opacity in it, and a paint would hide the new one.
            edit_entry([=](Json& entry) {
                entry[place].erase("opacity");
                entry[place].erase("paint");
                entry[place]["color"] = text.substr(0, bytes.a == 255 ? 7 : 9);
            });
        }
    }

    void show_stroke(const Shape& shape) {
        const Stroke& stroke = shape.stroke;
        show_color("Stroke", "stroke", shape.color.values().front());
        if (shape.fill) {
            show_color("Fill", "fill", shape.fill->color);
        }
        const double widest = stroke.max_width();
        const double least = 0;
        const Curve& curve = session_->draft.curves()[curve_];
        const double pixel = session_->view.pixel_size(curve.to_scene(curve.path.control_points().front()));
        const auto pace = static_cast<float>(pixel / curve.transform.mean_scale() / 4);
        if (double width = widest;
            ImGui::DragScalar("Width", ImGuiDataType_Double, &width, pace, &least, nullptr, "%.4g")) {
            Json widths;
            for (const double each : stroke.width.values()) {
                widths.push_back(tidied(each * width / widest));
            }
            set("/stroke/width", stroke.width.varies() && width > 0 ? widths : Json(tidied(width)));
        }
        if (const auto cap =
                choose("Cap", std::string{cap_names.at(static_cast<std::size_t>(stroke.cap))}, cap_names)) {
            set("/stroke/cap", *cap);
        }
        if (const auto join =
                choose("Join", std::string{join_names.at(static_cast<std::size_t>(stroke.join))}, join_names)) {
            set("/stroke/join", *join);
        }
        Vec2 dash = stroke.dash.empty() ? Vec2{0.0} : Vec2{stroke.dash.front(), stroke.dash[1 % stroke.dash.size()]};
        if (ImGui::DragScalarN("Dash, gap", ImGuiDataType_Double, glm::value_ptr(dash), 2, pace, &least, nullptr,
                               "%.4g")) {
            set("/stroke/dash", Json::array({tidied(dash.x), tidied(dash.y)}));
        }
    }

    void show_road() {
        const Curve& curve = session_->draft.curves()[curve_];
        const Road* road = &session_->draft.roads()[curve.road];
        std::optional<std::size_t> knot;
        if (const std::optional<Handle> handle = session_->editor.handle()) {
            const auto [segment, t] = nearest(curve.path, position_of(*spline_, *handle)).place;
            knot = segment + (t < 0.5 ? 0 : 1);
        }
        const double least = 0.1;
        if (double width = width_of(*road, knot); ImGui::DragScalar(knot ? "Width here" : "Width", ImGuiDataType_Double,
                                                                    &width, 0.05F, &least, nullptr, "%.2f m")) {
            edit_entry([=](Json& entry) { set_width(entry, *road, knot, width); });
        }
        if (double bank = bank_of(*road, knot); ImGui::DragScalar(knot ? "Bank here" : "Bank", ImGuiDataType_Double,
                                                                  &bank, 0.1F, nullptr, nullptr, "%.1f°")) {
            edit_entry([=](Json& entry) { set_bank(entry, *road, knot, bank); });
        }
    }

    void show_point(Handle handle) {
        Editor* editor = &session_->editor;
        ImGui::Separator();
        Vec3 position = position_of(*spline_, handle);
        if (ImGui::InputScalarN("x, y, z", ImGuiDataType_Double, glm::value_ptr(position), 3, nullptr, nullptr,
                                "%.15g")) {
            edit_ = [=] { editor->move_to(position); };
        }
        for (const auto& [label, grade] :
             {std::pair{"Corner", Continuity::c0}, {"G1", Continuity::g1}, {"C1", Continuity::c1}}) {
            if (editor->joint()) {
                if (ImGui::RadioButton(label, editor->joint() == grade)) {
                    edit_ = [editor, wanted = grade] { editor->set_joint(wanted); };
                }
                ImGui::SameLine();
            }
        }
        if (ImGui::Button("Delete point")) {
            edit_ = [=] { editor->delete_point(); };
        }
    }

    Session* session_;
    std::size_t curve_;
    const Json* entry_;
    const Json* spline_;
    std::function<void()> edit_;
};

} // namespace

void show_curve_fields(Session& session) {
    const std::optional<std::size_t> curve = session.editor.curve();
    if (!curve) {
        ImGui::TextWrapped("Click a curve to edit it, and to see its overlays.");
    } else if (const std::function<void()> edit = Fields{session, *curve}.show()) {
        session.notice.clear();
        session.attempt(edit);
    }
}

} // namespace curvet::viewer
