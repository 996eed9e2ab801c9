#include "cli/workspace.hpp"

#include "curvet/formats/files.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>

#include <cstdlib>

namespace curvet::test {

void Workspace::SetUp() {
    std::string pattern = std::filesystem::temp_directory_path() / "curvet-test-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
    for (const char* folder : {"assets", "examples"}) {
        std::filesystem::create_directory_symlink(std::filesystem::path{CURVET_SOURCE_DIR} / folder, path(folder));
    }
}

void Workspace::TearDown() { std::filesystem::remove_all(folder_); }

Outcome Workspace::run(std::string_view command) const {
    const std::string line =
        fmt::format("cd '{}' && export PATH='{}':\"$PATH\" VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation && ({}\n) "
                    "</dev/null >.out 2>.err",
                    folder_.string(), std::filesystem::path{CURVET_PROGRAM}.parent_path().string(), command);
    const int status = std::system(line.c_str()); // NOLINT(bugprone-command-processor, concurrency-mt-unsafe)
    Outcome outcome{WEXITSTATUS(status), read_file(path(".out")), read_file(path(".err"))};
    EXPECT_THAT(outcome.out + outcome.err,
                testing::Not(testing::ContainsRegex("Validation (Error|Warning|Performance)")));
    return outcome;
}

std::string Workspace::succeed(std::string_view command) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.out << outcome.err;
    return outcome.out;
}

Image Workspace::read_png(std::string_view name) const {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&header, path(name).c_str()) == 0) {
        throw std::runtime_error(fmt::format("{} is not a PNG", name));
    }
    EXPECT_EQ(header.format, PNG_FORMAT_RGBA);
    Image image{{header.width, header.height}};
    EXPECT_NE(png_image_finish_read(&header, nullptr, &image.at(0, 0), 0, nullptr), 0);
    return image;
}

} // namespace curvet::test
