#include "three_js.hpp"

#include "measure.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <filesystem>
#include <fstream>

namespace curvet::bench {

ThreeJsRun run_three_js(const std::vector<Path2>& paths, const std::vector<double>& shares) {
    nlohmann::json job = {{"shares", shares}, {"passes", timed_passes}};
    for (const Path2& path : paths) {
        nlohmann::json& knots = job["paths"].emplace_back();
        for (std::size_t i = 0; i < path.control_points().size(); i += 3) {
            knots.push_back({path.control_points()[i].x, path.control_points()[i].y});
        }
    }
    const std::filesystem::path output = CURVET_THREE_OUTPUT;
    const std::string command = fmt::format("node '{}' >'{}'", CURVET_THREE_SCRIPT, output.string());
    std::FILE* node = popen(command.c_str(), "w"); // NOLINT(bugprone-command-processor, bugprone-command-processor)
    const bool written = node != nullptr && std::fputs(job.dump().c_str(), node) >= 0;
    if (node == nullptr || pclose(node) != 0 || !written) {
        throw std::runtime_error("three.js did not run; it needs Node.js, and the package three on NODE_PATH");
    }
    const nlohmann::json answer = nlohmann::json::parse(std::ifstream{output});
    ThreeJsRun run{answer.at("name"), answer.at("nanoseconds"), {}};
    for (const nlohmann::json& point : answer.at("points")) {
        run.points.emplace_back(point.at(0).get<double>(), point.at(1).get<double>());
    }
    return run;
}

} // namespace curvet::bench
