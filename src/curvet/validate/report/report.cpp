#include "curvet/validate/report/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace curvet {
namespace {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8.
std::string dump(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string format_text(const Subject& subject, bool every_check) {
    std::string text;
    for (const Check& check : subject.checks) {
        if (every_check || check.status == Status::fail) {
            text += fmt::format("{}  {}: {}: {}\n", check.status == Status::fail ? "FAIL" : name(check.status),
                                subject.name, check.name, check.detail);
        }
    }
    return text.empty() ? fmt::format("pass  {}\n", subject.name) : text;
}

std::string format_summary(const Report& report) {
    return fmt::format("{} passed, {} failed and {} skipped on {}", report.count(Status::pass),
                       report.count(Status::fail), report.count(Status::skip), report.device);
}

std::string format_json(const Report& report) {
    Json json = {{"device", report.device}, {"checks", Json::array()}};
    for (const Subject& subject : report.subjects) {
        for (const Check& check : subject.checks) {
            json["checks"].push_back(
                {{"name", subject.name + ": " + check.name}, {"status", name(check.status)}, {"detail", check.detail}});
        }
    }
    return dump(json, 2) + "\n";
}

std::string format_junit(const Report& report) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"curvet validate\">\n";
    for (const Subject& subject : report.subjects) {
        const std::string suite = escape_markup(subject.name);
        xml += fmt::format(R"(<testsuite name="{}" tests="{}" failures="{}" errors="0" skipped="{}">)"
                           "\n"
                           R"(  <properties><property name="device" value="{}"/></properties>)"
                           "\n",
                           suite, subject.checks.size(), subject.count(Status::fail), subject.count(Status::skip),
                           escape_markup(report.device));
        for (const Check& check : subject.checks) {
            const char* element = check.status == Status::fail ? "failure" : "skipped";
            xml += fmt::format(R"(  <testcase classname="{}" name="{}">{}</testcase>)"
                               "\n",
                               suite, escape_markup(check.name),
                               check.status == Status::pass
                                   ? fmt::format("<system-out>{}</system-out>", escape_markup(check.detail))
                                   : fmt::format(R"(<{} message="{}"/>)", element, escape_markup(check.detail)));
        }
        xml += "</testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : Json::parse(dump(text)).get<std::string>()) {
        if (std::string_view{"&<>\"'"}.find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter; // XML cannot hold control characters.
        }
    }
    return escaped;
}

} // namespace curvet
