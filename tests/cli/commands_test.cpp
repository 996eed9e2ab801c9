#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "support/matchers.hpp"
#include "support/pictures.hpp"

#include <nlohmann/json.hpp>

namespace curvet::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

class Command : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write_file(
            path("bar.svg"),
            R"(<svg width="20" height="10"><path d="M0 5H20" stroke="red" stroke-width="4" stroke-opacity=".6"/></svg>)");
        write_file(
            path("arch.json"),
            R"({"paths": [{"type": "bezier", "points": [[0, 0], [0, 10], [10, 10], [10, 0], [11, 0], [12, 0], [13, 0]]}]})");
        write_file(path("bad.csv"), "x,y\n1,2\n3,oops\n");
    }

    void expect_refusal(std::string_view command, int status, std::string_view message) const {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << command;
        EXPECT_EQ(outcome.out, "") << command;
    }
};

TEST_F(Command, RenderWritesStraightAlpha) {
    succeed("curvet render bar.svg -o bar.png");
    EXPECT_EQ(read_png("bar.png").at(3, 5), Rgba8(255, 0, 0, 153));
    EXPECT_EQ(read_png("bar.png").at(3, 1), Rgba8(0));
    succeed("curvet render - -o - --width 40 --background blue <bar.svg >piped.png");
    EXPECT_EQ(read_png("piped.png").size(), glm::ivec2(40, 20));
    EXPECT_EQ(read_png("piped.png").at(3, 10), Rgba8(153, 0, 102, 255));
}

TEST_F(Command, RenderCarriesOnPastABadFile) {
    expect_refusal("curvet render bar.svg bad.csv arch.json -o out", 2, "bad.csv:3: y is 'oops'");
    EXPECT_EQ(read_png("out/bar.png").size(), glm::ivec2(20, 10));
    EXPECT_GT(painted_area(read_png("out/arch.png")), 1000);
}

TEST_F(Command, ConvertKeepsThePicture) {
    succeed("printf '0,0,1\\n9,0,2\\n9,16,3\\n' >in.csv && curvet convert in.csv -o out.json && "
            "curvet render in.csv out.json -o .");
    EXPECT_TRUE(read_png("in.png") == read_png("out.png"));
    const Json written = Json::parse(read_file(path("out.json")))["paths"][0];
    EXPECT_EQ(written["type"], "bezier");
    EXPECT_EQ(written["points"][3], Json({9, 0, 2}));
}

TEST_F(Command, InspectMeasuresPaths) {
    const Json measured = Json::parse(succeed("curvet inspect arch.json --json"))["paths"][0];
    EXPECT_NEAR(measured["length"].get<double>(), 23, 1e-10);
    EXPECT_NEAR(measured["min_radius"].get<double>(), 3.75, 1e-10);
    EXPECT_EQ(measured["closed"], false);
    EXPECT_EQ(measured["segments"], 2);
    EXPECT_EQ(measured["bounds"], Json::parse(R"({"min": [0, 0], "max": [13, 7.5]})"));
    EXPECT_EQ(measured["joints"][0]["continuity"], "C0");
    EXPECT_TRUE(Json::parse(succeed("curvet inspect bar.svg --json"))["paths"][0]["min_radius"].is_null());
    EXPECT_THAT(succeed("curvet inspect arch.json"), HasSubstr("length      23\n"));
}

TEST_F(Command, InspectFindsTheNearestPoint) {
    const auto nearest = [&](const std::string& arguments) {
        return Json::parse(succeed("curvet inspect --json " + arguments))["nearest"];
    };
    const Json apex = nearest("arch.json --nearest 5,9.5");
    EXPECT_EQ(apex["path"], 0);
    EXPECT_NEAR(apex["s"].get<double>(), 10, 1e-10);
    EXPECT_NEAR(apex["distance"].get<double>(), 2, 1e-12);
    EXPECT_NEAR(apex["point"][1].get<double>(), 7.5, 1e-12);
    EXPECT_EQ(nearest("--nearest -3,-4 arch.json")["distance"], 5);

    succeed("printf '0,0,4\\n8,0,4\\n' >high.csv");
    EXPECT_NEAR(nearest("high.csv --nearest 2,3")["distance"].get<double>(), 3, 1e-12);
    EXPECT_NEAR(nearest("high.csv --nearest 2,3,0")["distance"].get<double>(), 5, 1e-12);
    expect_refusal("curvet inspect arch.json --nearest 1,2,", 2, "expected X,Y or X,Y,Z");
}

TEST_F(Command, InspectAndSampleMeasureRoads) {
    const Json hill = Json::parse(succeed("curvet inspect assets/junction.xodr --json --design-speed 50"))["paths"][0];
    EXPECT_EQ(hill["id"], "1");
    EXPECT_EQ(hill["plan_length"], 150);
    EXPECT_EQ(hill["segments"], 5);
    EXPECT_EQ(hill["min_radius"], 50);
    EXPECT_NEAR(hill["max_grade"].get<double>(), 100 * 1.5 * 6 / 80, 1e-4);
    EXPECT_EQ(hill["findings"].at(0)["kind"], "tight_bend");
    EXPECT_THAT(succeed("curvet inspect assets/junction.xodr"),
                testing::HasSubstr("9 roads, 393.4 m in plan, 0 findings"));
    succeed("curvet text Hill --size 20 --along assets/junction.xodr -o along.svg");
    EXPECT_THAT(succeed("curvet sample assets/junction.xodr --count 2"), testing::HasSubstr("\n1,0,12,0,0,1,0,0,0\n"));
}

TEST_F(Command, SampleStepsEvenlyAndIncludesBothEnds) {
    succeed("printf '0,0\\n6,8\\n' >line.csv");
    const auto rounded = [&](const std::string& arguments) {
        return succeed("curvet sample " + arguments +
                       R"( | awk -F, 'NR > 1 {for (i = 1; i <= NF; ++i) printf "%g ", $i; print ""}')");
    };
    EXPECT_THAT(succeed("curvet sample line.csv --count 2"), testing::StartsWith("path,s,x,y,z,tx,ty,tz,curvature\n"));
    EXPECT_EQ(rounded("line.csv --spacing 2.5"), "0 0 0 0 0 0.6 0.8 0 0 \n0 2.5 1.5 2 0 0.6 0.8 0 0 \n"
                                                 "0 5 3 4 0 0.6 0.8 0 0 \n0 7.5 4.5 6 0 0.6 0.8 0 0 \n"
                                                 "0 10 6 8 0 0.6 0.8 0 0 \n");
    EXPECT_THAT(rounded("arch.json --count 24"), testing::ContainsRegex("\n0 10 5 7.5 0 1 [^ ]+ 0 0.266667 \n"));
    expect_refusal("curvet sample line.csv", 2, "--spacing");
    expect_refusal("curvet sample line.csv --count 3 --spacing 1", 2, "--spacing");
    expect_refusal("curvet sample line.csv --spacing nan", 2, "the spacing must be above 0");
    expect_refusal("curvet sample line.csv --spacing 1e-9", 2, "the limit is 100,000,000");
}

TEST_F(Command, ValidateWritesEveryKindOfReport) {
    const std::string device = validated_renderer().device().description();
    const Json report = Json::parse(succeed("name=$(printf '<b>&\"\\377.json') && cp arch.json \"$name\" && "
                                            "curvet validate \"$name\" --json --junit r.xml --html r.html"));
    EXPECT_EQ(report["device"], device);
    ASSERT_EQ(report["checks"].size(), 6U);
    for (const Json& check : report["checks"]) {
        EXPECT_EQ(check["status"], "pass") << check;
    }
    EXPECT_EQ(
        succeed("/usr/bin/python3 -c \"import xml.etree.ElementTree as E; s = E.parse('r.xml').find('testsuite'); "
                "print(s.get('name')[:5], len(s.findall('testcase')), s.find('.//property').get('value'))\""),
        "<b>&\" 6 " + device + "\n");
    const std::string page = read_file(path("r.html"));
    EXPECT_THAT(page,
                testing::AllOf(HasSubstr(device), HasSubstr("data:image/png;base64,iVBORw0KGgo"), HasSubstr("<svg"),
                               testing::Not(HasSubstr("<b>")), testing::Not(HasSubstr("http"))));
}

TEST_F(Command, ValidateFailsWithStatusOneAndPutsTheWorstFirst) {
    const Outcome outcome = run("sed 's/= steps;/= 1.0;/' examples/curve.tesc >low.tesc && "
                                "curvet validate --tesc low.tesc bar.svg arch.json --junit r.xml --html r.html");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("FAIL  arch.json: chord error: path 0, segment 0, t = 0.5"));
    EXPECT_THAT(read_file(path("r.xml")), HasSubstr("<failure message=\"path 0"));
    const std::string page = read_file(path("r.html"));
    EXPECT_LT(page.find("arch.json"), page.find("bar.svg"));

    expect_refusal("sed '9s/;//' examples/curve.tese >typo.tese && curvet validate --tese typo.tese", 2,
                   "typo.tese:10: error");
    expect_refusal("curvet validate arch.json --html arch.json", 2, "would overwrite this input");
    expect_refusal("curvet validate --html r --junit ./r", 2, "the same place");
}

TEST_F(Command, BenchAndDevicesNameTheDevice) {
    const std::string device = validated_renderer().device().name;
    const Json report = Json::parse(succeed("curvet bench arch.json --frames 3 --json"));
    EXPECT_THAT(report["device"].get<std::string>(), HasSubstr(device));
    EXPECT_GE(report["frame_ms"]["median"], report["frame_ms"]["min"]);
    EXPECT_THAT(succeed("curvet devices"), HasSubstr(device));
}

TEST_F(Command, BadUsageAndInputGiveStatusTwo) {
    expect_refusal("curvet", 2, "Usage");
    expect_refusal("curvet draw bar.svg", 2, "--help");
    expect_refusal("curvet render bar.svg", 2, "--output is required");
    expect_refusal("curvet render bar.svg -o a.png --width 0", 2, "--width");
    expect_refusal("curvet render bar.svg -o a.png --scale nan", 2, "empty");
    expect_refusal("curvet render bar.svg -o a.png --scale 1e6", 2, "bar.svg: a picture of");
    expect_refusal("curvet render bar.svg -o a.png --background blurple", 2, "--background: 'blurple'");
    expect_refusal("curvet render bar.svg -o a.jpg", 2, "writes PNG");
    expect_refusal("curvet render missing.svg -o a.png", 2, "missing.svg: cannot read it");
    expect_refusal("curvet inspect .", 2, "cannot read it");
    expect_refusal("curvet render bar.svg -o nowhere/a.png", 2, "nowhere/a.png: cannot write it");
    expect_refusal("curvet inspect bar.svg >/dev/full", 2, "cannot write it");
    for (const std::string_view command :
         {"convert bad.csv -o -", "inspect bad.csv", "validate bad.csv", "bench bad.csv"}) {
        expect_refusal(std::string{"curvet "} += command, 2, "bad.csv:3:");
    }
}

TEST_F(Command, NothingIsLost) {
    const std::string scene = read_file(path("arch.json"));
    write_file(path("old.png"), "old");
    expect_refusal("curvet render bad.csv -o old.png", 2, "bad.csv");
    expect_refusal("trap '' XFSZ; ulimit -f 1; curvet render arch.json -o old.png --backend reference", 2,
                   "cannot write it");
    expect_refusal("curvet convert arch.json -o ./arch.json", 2, "would overwrite this input");
    expect_refusal("curvet render bar.svg sub/bar.json -o out", 2, "would both be written to");
    expect_refusal("curvet render bar.svg arch.json -o old.png", 2, "need a folder");
    EXPECT_EQ(read_file(path("old.png")), "old");
    EXPECT_EQ(read_file(path("arch.json")), scene);
    EXPECT_EQ(succeed("find . -name '*.tmp'"), "");
}

TEST_F(Command, ReplacingAFileKeepsItsLinkAndPermissions) {
    EXPECT_EQ(succeed("touch real.png && chmod 600 real.png && ln -s real.png link.png && "
                      "curvet render bar.svg -o link.png && test -L link.png && stat -c %a real.png"),
              "600\n");
    EXPECT_EQ(read_png("real.png").size(), glm::ivec2(20, 10));
}

TEST_F(Command, NoDeviceGivesStatusThreeAndAdvice) {
    const std::string without_drivers = "VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none curvet ";
    for (const char* command : {"render bar.svg -o a.png", "validate", "bench bar.svg", "devices"}) {
        expect_refusal(without_drivers + command, 3, "mesa-vulkan-drivers");
    }
    expect_refusal("curvet render bar.svg -o a.png --device 'no such'", 3, "no usable device matches");
    succeed(without_drivers + "render bar.svg -o a.png --backend reference");
}

TEST_F(Command, TheSchemaAcceptsWhatTheReaderDoes) {
    const std::string check_schema = "/usr/bin/python3 -m jsonschema '" CURVET_SOURCE_DIR "/docs/scene.schema.json'";
    succeed("curvet convert assets/rosette.svg -o rosette.json && curvet convert assets/circuit.csv -o circuit.json");
    succeed("curvet convert assets/junction.xodr -o junction.json");
    succeed(check_schema + " -i junction.json" +
            " -i rosette.json -i circuit.json -i assets/ribbons.json -i assets/strokes.json -i assets/splines.json");
    for (const std::string_view extra : {R"("alpha": 1)", R"("stroke": {"widht": 1})", R"("stroke": {"width": -1})"}) {
        write_file(path("bad.json"),
                   std::string{R"({"paths": [{"type": "bezier", "points": [[0, 0]], )"}.append(extra) + "}]}");
        EXPECT_EQ(run(check_schema + " -i bad.json").status, 1) << extra;
        EXPECT_EQ(run("curvet inspect bad.json").status, 2) << extra;
    }
}

TEST_F(Command, EveryAssetPassesValidation) {
    EXPECT_THAT(succeed("curvet validate assets/*.* assets/gallery/*"), HasSubstr("89 passed, 0 failed and 1 skipped"));
}

} // namespace
} // namespace curvet::test
