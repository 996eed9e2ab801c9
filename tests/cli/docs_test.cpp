#include "cli/workspace.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/read_scene.hpp"
#include "curvet/formats/text.hpp"

#include <gmock/gmock.h>

namespace curvet::test {
namespace {

using Docs = Workspace;

/// The code blocks in a language, from the README and the manual.
std::vector<std::string> samples(const std::string& language) {
    std::string text = read_file(CURVET_SOURCE_DIR "/README.md");
    for (const auto& page : std::filesystem::directory_iterator{CURVET_SOURCE_DIR "/docs"}) {
        text += page.path().extension() == ".md" ? read_file(page) : "";
    }
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    EXPECT_FALSE(blocks.empty());
    return blocks;
}

TEST_F(Docs, CommandsRun) {
    for (const std::string& block : samples("sh")) {
        for (std::string_view rest = block; !rest.empty();) {
            const std::string_view line = take_until(rest, '\n');
            if (line.starts_with("curvet ")) {
                // A driver may have faults, and then finding them is the command's job.
                EXPECT_LE(run(line).status, line.find("--driver") == std::string_view::npos ? 0 : 1) << line;
            }
        }
    }
}

TEST_F(Docs, SceneFilesRead) {
    for (const std::string& block : samples("json")) {
        const Scene scene = parse_scene(block, {"sample.json"});
        EXPECT_FALSE(scene.shapes.empty() && scene.ribbons.empty());
    }
}

TEST_F(Docs, ProgramsComeFromTheExamplesAndRun) {
    std::string examples;
    for (const auto& file : std::filesystem::directory_iterator{CURVET_SOURCE_DIR "/examples"}) {
        examples += file.path().extension() == ".cpp" ? read_file(file) : "";
    }
    for (const std::string& block : samples("cpp")) {
        EXPECT_THAT(examples, testing::HasSubstr(block));
    }
    EXPECT_THAT(succeed("'" CURVET_EXAMPLE "'"), testing::StartsWith("length 1"));
    EXPECT_EQ(read_png("road.png").at(100, 100).a, 255);
}

} // namespace
} // namespace curvet::test
