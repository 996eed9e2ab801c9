#include "cli/workspace.hpp"
#include "curvet/curves/arc_length.hpp"
#include "curvet/curves/nearest.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/json/path_types.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/viewer/json_text.hpp"
#include "curvet/viewer/motion.hpp"
#include "curvet/viewer/road_edits.hpp"
#include "curvet/viewer/session.hpp"
#include "curvet/viewer/shader_folder.hpp"
#include "curvet/viewer/stage.hpp"
#include "curvet/viewer/tour.hpp"

#include <gmock/gmock.h>

#include <random>

namespace curvet::viewer {
namespace {

using testing::HasSubstr;
using Part = Handle::Part;

constexpr std::string_view scene_text = R"({ "width": 800, "height": 600,
  "paths": [
    {"text": "Hi", "size": 40, "position": [20, 50]},
    {"transform": [2, 0, 0, 2, 0, 0], "paths": [
      {"type": "catmull-rom", "alpha": 1.0, "points": [[50, 100], [200, 5e1], [350, 100]],
       "stroke": {"width": [2, 4, 8], "color": "Red"}}]},
    {"type": "bezier", "points": [[100,500], [150,400], [250,400], [300,500], [350,600], [450,550], [500,500]]}
  ]
}
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return std::string{text}.replace(text.find(from), from.size(), to);
}

TEST(JsonText, KeepsAllThatStaysTheSame) {
    const std::string text = "\xEF\xBB\xBF{\n \"b\" : [ 1.50,\n  2e0, 3 ],\n \"a\\\"]\": \"x,}\\\\\", \"c\": {}\n}\n";
    Json value = Json::parse(text);
    EXPECT_EQ(rewrite(text, value), text);
    value["b"].insert(value["b"].begin() + 1, Json::array({7.0, 0.25}));
    EXPECT_EQ(rewrite(text, value), replaced(text, "1.50,", "1.50,\n  [7, 0.25],"));
    value = Json::parse(text);
    value.erase("b");
    value["c"]["d"] = true;
    value["e"] = "f";
    EXPECT_EQ(rewrite(text, value), "\xEF\xBB\xBF{\n \"a\\\"]\": \"x,}\\\\\", \"c\": {\"d\": true}, \"e\": \"f\"\n}\n");
}

TEST(Spline, HandlesKeepTheGradeOfTheirJoint) {
    const Json bezier =
        Json::parse(R"({"type": "bezier", "points": [[0,0],[0,5],[8,10],[10,10],[14,10],[20,5],[20,0]]})");
    const Json hermite = Json::parse(R"({"type": "hermite", "points": [[0,0],[10,10],[20,0]],
        "tangents": [[0,15],[12,0],[0,-15]], "in_tangents": [[0,15],[6,0],[0,-15]]})");
    for (const auto& [start, before, after] :
         {std::tuple{bezier, Handle{2}, Handle{4}}, {hermite, Handle{1, Part::arriving}, Handle{1, Part::leaving}}}) {
        EXPECT_EQ(joint_at(start, after), Continuity::g1);
        for (const auto& [grade, opposite] :
             {std::pair{Continuity::c0, Vec3{8, 10, 0}}, {Continuity::g1, {10, 8, 0}}, {Continuity::c1, {10, 5, 0}}}) {
            Json spline = start;
            move_handle(spline, after, {10, 15, 0}, grade);
            EXPECT_EQ(position_of(spline, after), Vec3(10, 15, 0));
            EXPECT_EQ(position_of(spline, before), opposite);
            EXPECT_EQ(joint_at(spline, before), grade);
            EXPECT_EQ(joints(path_of(spline)).front().continuity, grade);
        }
    }
}

TEST(Spline, ALoopsFirstPointMovesAndGoesWithItsLast) {
    Json loop = Json::parse(R"({"type": "bezier", "closed": true,
        "points": [[0,0],[1,-1],[8,-1],[9,0],[9,1],[6,8],[5,9],[4,9],[-1,1],[0,0]]})");
    move_handle(loop, {0}, {0, 2, 0}, Continuity::c1);
    EXPECT_EQ(loop["points"], Json::parse("[[0,2],[1,1],[8,-1],[9,0],[9,1],[6,8],[5,9],[4,9],[-1,3],[0,2]]"));
    delete_point(loop, {0});
    EXPECT_EQ(loop["points"], Json::parse("[[9,0],[9,1],[6,8],[5,9],[4,9],[8,-1],[9,0]]"));
}

TEST(Spline, InsertingAndExactTypesKeepTheShape) {
    for (const char* text :
         {R"({"type": "bezier", "points": [[0,0],[0,5],[8,10,3],[10,10]], "closed": true})",
          R"({"type": "bezier", "degree": 2, "points": [[0,0],[0,5],[8,10]]})",
          R"({"type": "bezier", "degree": 5, "points": [[0,0],[0,5],[8,9],[9,1],[5,2],[7,7]]})",
          R"({"type": "polyline", "points": [[0,0],[0,5],[8,10]], "closed": true})",
          R"({"type": "hermite", "points": [[0,0],[9,9]], "tangents": [[0,5],[4,0]], "times": [1,4]})"}) {
        Json spline = Json::parse(text);
        const Path3 before = path_of(spline);
        const PathParameter place{before.segment_count() - 1, 0.3};
        const Handle added = insert_point(spline, place);
        EXPECT_LT(glm::distance(position_of(spline, added), point_at(before, place)), 1e-7) << text;
        for (const char* type : {"hermite", "bezier"}) {
            EXPECT_NEAR(arc_length(path_of(spline)), arc_length(before), 1e-6) << text;
            set_type(spline, type);
        }
        EXPECT_LT(nearest(path_of(spline), point_at(before, {0, 0.7})).distance, 1e-7) << text;
    }
}

void edit_at_random(Draft& draft, std::mt19937& random) {
    const std::size_t curve = random() % draft.curves().size();
    const std::vector<PlacedHandle> handles = handles_of(draft.spline(curve));
    const Handle handle = handles[random() % handles.size()].handle;
    const Vec3 to{random() % 900, random() % 600, random() % 2};
    const std::size_t segment = random() % draft.curves()[curve].path.segment_count();
    const auto grade = static_cast<Continuity>(1 + random() % 3);
    const std::string type{json::path_type_names()[random() % json::path_type_names().size()]};
    const bool flag = random() % 2 == 0;
    const std::array<Draft::Change, 6> changes{
        [&](Json& spline) { move_handle(spline, handle, to, grade); },
        [&](Json& spline) { EXPECT_TRUE(has_handle(spline, insert_point(spline, {segment, 0.4}))); },
        [&](Json& spline) { EXPECT_EQ(position_of(spline, extend(spline, to, flag)), to); },
        [&](Json& spline) { set_type(spline, type); },
        [&](Json& spline) { set_closed(spline, flag); },
        [&](Json& spline) {
            if (std::ranges::count_if(handles, [](const PlacedHandle& each) { return !each.anchor; }) > 3) {
                delete_point(spline, {flag ? 0 : points_of(spline).size() - 1});
            }
        }};
    draft.edit_spline(curve, changes.at(random() % changes.size()));
    draft.end_step();
}

TEST(Draft, AnyEditsSaveAsWhatIsShownAndUndoToTheSameBytes) {
    const std::string original = read_file(CURVET_SOURCE_DIR "/assets/splines.json");
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random{seed};
        Draft draft{original, {"splines.json"}};
        for (int i = 0; i < 150; ++i) {
            edit_at_random(draft, random);
        }
        const std::string edited = draft.text();
        EXPECT_TRUE(parse_scene(edited, {"edited.json"}) == *draft.scene());
        while (draft.undo()) {
        }
        EXPECT_FALSE(draft.modified());
        EXPECT_EQ(draft.text(), original);
        EXPECT_TRUE(parse_scene(original, {"splines.json"}) == *draft.scene());
        while (draft.redo()) {
        }
        EXPECT_EQ(draft.text(), edited);
    }
}

TEST(View, KeepsThePointUnderTheCursorAndFindsItAgainIn3D) {
    for (const double up : {1.0, -1.0}) {
        Scene scene{.size = {800, 600}, .view = Affine::scale({1, up}).about({0, 300})};
        scene.stroke(polyline<Vec3>({{0, 0, 0}, {800, 600, 40}}), {});
        View view;
        view.resize({1000, 600}, {{200, 0}, {1000, 600}});
        view.show(scene);
        const Vec3 point{100, 200, 20};
        const auto pixel = [&] { return view.project(point).value_or(Vec2{-1}); };
        const Vec2 from_above = pixel();
        EXPECT_EQ(from_above.x, 300);
        view.zoom(from_above, 3);
        EXPECT_LT(glm::distance(pixel(), from_above), 1e-9);
        view.orbit({0, 0});
        EXPECT_LT(glm::distance(pixel(), from_above), 1);
        view.pan({600, 300}, {630, 320});
        EXPECT_LT(glm::distance(pixel(), from_above + Vec2{30, 20}), 1);
        view.orbit({0.5, -0.7});
        const Vec2 tilted = pixel();
        view.zoom(tilted, 2);
        EXPECT_LT(glm::distance(pixel(), tilted), 1e-6);
        EXPECT_LT(glm::distance(view.unproject(tilted, 20).value_or(Vec3{0.0}), point), 1e-6);
    }
}

TEST(Motion, OneRiderCoversEqualDistancesAndTheOtherEqualSegments) {
    Motion motion{polyline<Vec3>({{0, 0, 0}, {10, 0, 0}, {100, 0, 0}})};
    motion.advance(Motion::lap_seconds / 2);
    EXPECT_NEAR(motion.at_constant_speed().x, 50, 1e-6);
    EXPECT_NEAR(motion.at_constant_t().x, 10, 1e-6);
}

TEST(Gallery, EveryPageOpensAndEveryOverlayDraws) {
    Session session{{}, {}};
    session.view.resize({900, 700}, {{0, 0}, {900, 700}});
    for (std::size_t page = 0; page < gallery().size(); ++page) {
        session.show_page(page);
        EXPECT_EQ(session.page(), page) << session.notice;
    }
    session.show_page(1);
    for (const auto overlay :
         {&Overlays::polygon, &Overlays::hull, &Overlays::construction, &Overlays::ticks, &Overlays::comb}) {
        Overlays overlays;
        overlays.*overlay = true;
        Sketch sketch{session.view, 1};
        explain(sketch, session.draft, session.editor, overlays);
        EXPECT_FALSE(sketch.scene.shapes.empty());
        check(sketch.scene);
    }
    Sketch sketch{session.view, 1};
    explain(sketch, session.draft, session.editor, {.joints = true});
    ASSERT_EQ(sketch.labels.size(), 3);
    EXPECT_THAT(sketch.labels[0].text, testing::StartsWith("C0"));
    EXPECT_EQ(sketch.labels[1].text, "G1\nspeed 300 | 120");
    EXPECT_EQ(sketch.labels[2].text, "C1\nspeed 360 | 360");
}

/// A session whose pixels are its scene's units.
class Editing : public test::Workspace {
protected:
    Session& open(std::string_view name = "scene.json", std::string_view text = scene_text) {
        write_file(path(name), text);
        session_ = std::make_unique<Session>(path(name), ReadOptions{});
        session_->view.resize({800, 600}, {{0, 0}, {800, 600}});
        return *session_;
    }

    void drag(Vec2 from, Vec2 to) {
        ASSERT_TRUE(session_->editor.grab(from));
        session_->editor.drag(lerp(from, to, 0.5));
        session_->editor.drag(to);
        session_->draft.end_step();
    }

private:
    std::unique_ptr<Session> session_;
};

TEST_F(Editing, ADragChangesOneShapeAndTwoNumbersAndIsOneStep) {
    Session& session = open();
    const std::shared_ptr<Scene> scene = session.draft.scene();
    drag({402, 101}, {423, 301});
    EXPECT_EQ(session.draft.scene(), scene);
    EXPECT_THAT(session.draft.take_changed_shapes(), testing::ElementsAre(2));
    session.save();
    EXPECT_EQ(read_file(path("scene.json")), replaced(scene_text, "[200, 5e1]", "[210.5, 150]"));
    EXPECT_FALSE(session.draft.modified());
    session.editor.undo();
    EXPECT_EQ(session.draft.text(), scene_text);
    drag({100, 500}, {90, 500});
    EXPECT_TRUE(session.draft.modified());
    EXPECT_FALSE(session.draft.can_redo());
}

TEST_F(Editing, PointsComeAndGoWithTheirWidths) {
    Session& session = open();
    session.editor.extend_to({780, 300});
    EXPECT_EQ(session.draft.entry(0)["points"].back(), Json::array({390, 150}));
    EXPECT_EQ(session.draft.entry(0)["stroke"]["width"], Json::array({2, 4, 8, 8}));
    session.editor.select(0, Handle{1});
    session.editor.delete_point();
    EXPECT_EQ(session.draft.entry(0)["stroke"]["width"], Json::array({2, 8, 8}));
    session.editor.insert({200, 425});
    EXPECT_EQ(session.editor.curve(), 1);
    EXPECT_EQ(position_of(session.draft.spline(1), {3}), Vec3(200, 425, 0));
}

TEST_F(Editing, AJointMadeACornerLetsItsHandlesPart) {
    Session& session = open();
    drag({300, 500}, {300, 480});
    EXPECT_EQ(session.editor.joint(), Continuity::c1);
    session.editor.set_joint(Continuity::c0);
    drag({350, 580}, {400, 480});
    EXPECT_EQ(position_of(session.draft.spline(1), {2}), Vec3(250, 380, 0));
    session.editor.set_joint(Continuity::c1);
    EXPECT_EQ(position_of(session.draft.spline(1), {2}), Vec3(200, 480, 0));
}

TEST_F(Editing, ABadEditChangesNothing) {
    Session& session = open();
    session.editor.select(0, Handle{1});
    session.attempt([&] { session.editor.move_to({1e40, 0, 0}); });
    EXPECT_NE(session.notice, "");
    EXPECT_THROW(session.draft.edit_entry(0, [](Json& entry) { entry["stroke"]["cap"] = "pointed"; }), InputError);
    EXPECT_EQ(session.draft.text(), scene_text);
    EXPECT_FALSE(session.draft.can_undo());
}

TEST_F(Editing, OtherFormatsAreSavedUnderAnUnusedName) {
    constexpr std::string_view svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600">
        <g opacity="0.5"><path d="M100 100 C200 0 300 0 400 100" stroke="red"/></g></svg>)";
    Session& session = open("art.svg", svg);
    write_file(path("art.json"), "another's");
    drag({400, 100}, {400, 200});
    session.save();
    EXPECT_EQ(read_file(path("art.svg")), svg);
    EXPECT_EQ(read_file(path("art.json")), "another's");
    EXPECT_EQ(session.file(), path("art-2.json"));
    EXPECT_EQ(read_scene(path("art-2.json")).shapes[0].subpaths[0].control_points().back(), Vec3(400, 200, 0));
}

TEST_F(Editing, ATracksWaypointsStayWaypointsAndKeepTheirWidths) {
    Session& session = open("track.csv", "x,y,width\n0,0,6\n100,0,8\n200,50,10\n300,50,12\n");
    Draft& draft = session.draft;
    session.editor.select(0, Handle{1});
    session.editor.move_to({120, -30, 2});
    draft.edit_spline(0, [](Json& spline) { insert_point(spline, {2, 0.5}); });
    draft.edit_entry(0, [&](Json& entry) { set_width(entry, draft.roads()[0], 0, 3); });
    draft.edit_entry(0, [&](Json& entry) { set_bank(entry, draft.roads()[0], 1, 5); });
    session.save();
    EXPECT_EQ(Json::parse(read_file(path("track.json")))["paths"][0]["type"], "catmull-rom");
    const Road road = read_document(path("track.json")).roads.at(0);
    const std::array widths{3, 8, 10, 11, 12};
    for (std::size_t knot = 0; knot < widths.size(); ++knot) {
        EXPECT_NEAR(width_of(road, knot), widths[knot], 1e-9);
        EXPECT_NEAR(bank_of(road, knot), knot == 1 ? 5 : 0, 1e-9);
    }
    EXPECT_EQ(road_at(road, road.segments[1].start).position, Vec3(120, -30, 2));
}

TEST_F(Editing, AFindingIsVisitedAndARoadIsDriven) {
    Session& session = open("road.json", R"({"paths": [{"type": "polyline", "road": {"width": 8},
        "points": [[0, 0, 0], [100, 0, 5], [100, 300, 5]]}]})");
    Tour tour{session.draft, session.view};
    ASSERT_FALSE(tour.findings().empty());
    tour.visit(tour.findings().front());
    EXPECT_LT(glm::distance(session.view.project({100, 0, 5}).value_or(Vec2{0.0}), {400, 300}), 1);
    tour.station = 0;
    tour.speed = 36;
    tour.driving = true;
    tour.advance(2);
    EXPECT_EQ(tour.readings(), "Station 20.0 m\nRadius straight\nGrade +5.0%");
    EXPECT_NEAR(session.view.viewport().camera.value_or(Camera{}).eye.x, 20, 0.2);

    Stage stage;
    stage.follow(session.draft, session.view, true);
    const std::shared_ptr<const Scene> ground = stage.ground();
    tour.advance(1);
    stage.follow(session.draft, session.view, true);
    EXPECT_EQ(stage.ground(), ground);
    EXPECT_FALSE(ground->ribbons.empty());
}

TEST_F(Editing, ReloadingKeepsTheViewAndTheLastGoodScene) {
    Session& session = open();
    session.view.zoom({100, 100}, 2);
    const Viewport viewport = session.view.viewport();
    write_file(path("scene.json"), replaced(scene_text, "Red", "Rot"));
    session.reload();
    EXPECT_THAT(session.error, HasSubstr("scene.json:6"));
    EXPECT_EQ(session.draft.text(), scene_text);
    write_file(path("scene.json"), replaced(scene_text, "800", "400"));
    session.reload();
    EXPECT_EQ(session.error, "");
    EXPECT_EQ(session.draft.scene()->size.x, 400);
    EXPECT_TRUE(session.view.viewport() == viewport);
}

TEST_F(Editing, NothingIsLostUnasked) {
    Session& session = open();
    drag({400, 100}, {400, 300});
    const std::string edited = session.draft.text();
    const std::string theirs = replaced(scene_text, "Red", "Blue");
    write_file(path("scene.json"), theirs);
    for (const std::function<void()>& action : std::array<std::function<void()>, 5>{
             [&] { session.close(); }, [&] { session.open(path("assets/strokes.json")); },
             [&] { session.show_page(0); }, [&] { session.reload(); }, [&] { session.save(); }}) {
        action();
        const std::vector<Question::Answer> answers = session.question().value_or(Question{}).answers;
        ASSERT_FALSE(answers.empty());
        session.answer(answers.size() - 1);
        EXPECT_FALSE(session.closed());
        EXPECT_EQ(session.draft.text(), edited);
        EXPECT_EQ(read_file(path("scene.json")), theirs);
    }
    session.close();
    session.answer(0);
    EXPECT_FALSE(session.closed());
    session.answer(0);
    EXPECT_TRUE(session.closed());
    EXPECT_EQ(read_file(path("scene.json")), theirs);
    EXPECT_EQ(read_file(path("scene-2.json")), edited);
}

TEST_F(Editing, ABrokenShaderIsReportedAndTheLastGoodOneStays) {
    ShaderFolder shaders{path("")};
    EXPECT_EQ(shaders("fill_resolve.comp", ""), built_in_shader("fill_resolve.comp", ""));
    write_file(path("fill_resolve.comp"), "#version 450\nvoid main() {}\n");
    EXPECT_TRUE(shaders.reload());
    const Spirv good = shaders("fill_resolve.comp", "");
    EXPECT_NE(good, built_in_shader("fill_resolve.comp", ""));
    write_file(path("fill_resolve.comp"), "#version 450\nvoid main() { oops; }\n");
    EXPECT_FALSE(shaders.reload());
    EXPECT_THAT(shaders.errors(), HasSubstr("fill_resolve.comp:2"));
    EXPECT_EQ(shaders("fill_resolve.comp", ""), good);
}

} // namespace
} // namespace curvet::viewer
