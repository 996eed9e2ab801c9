#include "curvet/curves/catmull_rom.hpp"
#include "curvet/formats/read_scene.hpp"
#include "support/matchers.hpp"

#include <fmt/format.h>

namespace curvet::test {
namespace {

using testing::HasSubstr;

Path3 path_of(std::string_view text, const ReadOptions& options = {}) {
    return parse_scene(text, {"in.csv", options}).shapes.at(0).subpaths.at(0);
}

TEST(Csv, ReadsFilesAsPeopleSaveThem) {
    const Path3 expected = catmull_rom<Vec3>({{1.5, 2, 0}, {-3, 4.25, 0}, {50, 6, 0}});
    for (const std::string_view text : {
             "1.5,2\n-3,4.25\n50,6",
             "\xEF\xBB\xBFX,Y\r\n1.5,2\r\n-3,4.25\r\n5e1,+6\r\n",
             "x,y\r1.5,2\r-3,4.25\r50,6\r",
             "x;y\n1,5;2\n-3;4,25\n50;6\n",
             "1,5;2\n-3;4,25\n50;6\n",
             "x\ty\n1.5\t2\n-3\t4.25\n50\t6\n",
             "  1.5   2\n -3 \t4.25 \n 50  6\n",
             "\"x\", \"y\"\n\"1,5\", \"2\"\n\"-3\", \"4,25\"\n\"50\", \"6\"\n",
             "Survey of the north road,,\n\n,,\nname,Y (m),X (m)\n\"gate, \"\"old\"\"\",2,1.5\n\nb,4.25,-3\nc,6,50,\n",
             "Survey,2024,3\nx,y\n1.5,2\n-3,4.25\n50,6\n",
             "2024\nx,y\n1.5,2\n-3,4.25\n50,6\n",
             "Track one\n1.5,2\n-3,4.25\n50,6\n",
             "# x_m,y_m,w_tr_right_m,w_tr_left_m\n1.5,2,7,7\n# a \"note\n-3,4.25,7,7\n50,6,7,7\n",
             ",pos.x,pos.y\n0,1.5,2\n1,-3,4.25\n2,50,6\n",
             "Northing,Easting\n2,1.5\n4.25,-3\n6,50\n",
             "1.5,2\n#9,9\n-3,4.25\n50,6",
             "sep=;\nx;y\n1.5;2\n-3;4.25\n50;6\n",
         }) {
        EXPECT_TRUE(path_of(text) == expected) << text;
    }
}

TEST(Csv, KeepsHeights) {
    const Path3 expected = catmull_rom<Vec3>({{1, 2, 3}, {4, 5, 6}});
    EXPECT_TRUE(path_of("1,2,3\n4,5,6\n") == expected);
    EXPECT_TRUE(path_of("elevation,x,y\n3,1,2\n6,4,5\n") == expected);
}

TEST(Csv, NamesTheLineAndTheCause) {
    for (const auto& [text, message] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"x,y\n1,2\n\n3,oops\n", "in.csv:4: y is 'oops', which is not a number"},
             {"x,y\noops,2\n3,4\n5,6\n", "in.csv:2: x is 'oops'"},
             {"1,oops\n3,4\n5,6\n", "in.csv:1: y is 'oops'"},
             {"oops,2\n3,4\n5,6\n", "in.csv:1: "},
             {"1,2\n3,nan\n", "in.csv:2: y is 'nan'"},
             {"1,2\n3,1e200\n", "too large"},
             {"x,y\n1,2\n#N/A,#N/A\n3,4\n", "in.csv:3: x is '#N/A'"},
             {"x,y\n1,2\n#WERT!,5\n3,4\n", "in.csv:3: this row starts with '#'"},
             {"id,x,y\na,1,2\n#7,5,5\nb,3,4\n", "in.csv:3: this row starts with '#'"},
             {"x,y\n1,2\n3\n", "in.csv:3: y is missing"},
             {"1,2\n3,4,5\n", "in.csv:2: there are 3 cells, but 2 columns"},
             {"1,2,3,4\n5,6,7,8\n", "no header that says which are x and y"},
             {"id,speed\n1,2\n3,4\n", "in.csv:1: the header has no columns named x and y"},
             {"lat,lon\n45,9\n146,9\n", "in.csv:3: there is no place at latitude 146"},
             {"x,y,width\n1,2,3\n4,5,-6\n", "in.csv:3: the width is '-6'"},
             {"x_left,x_right,y\n1,2,3\n4,5,6\n", "more than one column could be x"},
             {"x,y\n\"1,234\",2\n3,4\n", "in.csv:2: '1,234' is ambiguous"},
             {"x;y\n1.234;2,5\n3;4\n", "is ambiguous"},
             {"x,y\n1,2\n", "at least two rows"},
             {" \n", "the file is empty"},
         }) {
        EXPECT_THAT(complaint([&text = text] { return path_of(text); }), HasSubstr(message));
    }
}

TEST(Csv, ClosesACircuitButNotAnArc) {
    const auto circle = [](int count) {
        std::string text;
        for (int i = 0; i < count; ++i) {
            text += fmt::format("{},{}\n", std::cos(i * 0.314159), std::sin(i * 0.314159));
        }
        return text;
    };
    EXPECT_TRUE(path_of(circle(20)).closed());
    EXPECT_FALSE(path_of(circle(18)).closed());
    EXPECT_FALSE(path_of(circle(20), {.closed = false}).closed());
    EXPECT_TRUE(path_of(circle(18), {.closed = true}).closed());
    EXPECT_FALSE(path_of("0,0\n8,0\n8,8\n0,8\n").closed());
    EXPECT_EQ(path_of("0,0\n8,0\n8,8\n0,0\n").segment_count(), 3U);
}

TEST(Csv, PutsYUp) {
    const Scene scene = parse_scene("0,0\n0,10\n", {"in.csv"});
    EXPECT_LT(scene.view(Vec2{0, 10}).y, scene.view(Vec2{0, 0}).y);
}

} // namespace
} // namespace curvet::test
