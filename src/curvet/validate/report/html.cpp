#include "curvet/validate/embedded_text.hpp"
#include "curvet/validate/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace curvet {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
            bits |= std::uint32_t{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return text;
}

/// Bars on a logarithmic scale from a thousandth of the limit to a hundred times it.
std::string plot_html(const Plot& plot) {
    constexpr Vec2 corner{56, 8};
    constexpr Vec2 size{330, 130};
    constexpr int lowest = -3;
    constexpr int highest = 2;
    const auto y_of = [&](double error) {
        return corner.y +
               size.y * std::clamp((highest - std::log10(error / plot.limit)) / (highest - lowest), 0.0, 1.0);
    };
    std::string svg;
    for (int power = lowest; power <= highest; ++power) {
        const double value = plot.limit * std::pow(10, power);
        svg += fmt::format(
            R"(<path class="{0}" d="M{1} {2:.1f}h{3}"/><text x="{4}" y="{2:.1f}" dy="3" text-anchor="end">{5:.3g}</text>)",
            power == 0 ? "limit" : "grid", corner.x, y_of(value), size.x, corner.x - 5, value);
    }
    const double width = size.x / static_cast<double>(plot.errors.size());
    double x = corner.x;
    for (const double error : plot.errors) {
        svg +=
            fmt::format(R"(<path class="{}" d="M{:.1f} {}V{:.1f}h{:.1f}V{}z"/>)", error > plot.limit ? "over" : "bar",
                        x, corner.y + size.y, y_of(error), 0.85 * width, corner.y + size.y);
        x += width;
    }
    return fmt::format(
        R"(<figure><svg role="img" width="400" height="160">{0}<text x="{1}" y="154">{4}</text>)"
        R"(<text x="{2}" y="154" text-anchor="middle">{5}</text><text x="{3}" y="154" text-anchor="end">{6}</text>)"
        R"(</svg><figcaption>{7}; the red line is the limit</figcaption></figure>)",
        svg, corner.x, corner.x + size.x / 2, corner.x + size.x, plot.x_range.x, escape_markup(plot.x_label),
        plot.x_range.y, escape_markup(plot.title));
}

std::string subject_html(const Subject& subject, const std::function<std::string(const Image&)>& encode_png) {
    std::string html = fmt::format("<section class=\"{}\"><h2>{}</h2>\n<table>",
                                   subject.count(Status::fail) > 0 ? "fail" : "pass", escape_markup(subject.name));
    for (const Check& check : subject.checks) {
        html += fmt::format("<tr class=\"{0}\"><td>{0}</td><th>{1}</th><td>{2}</td></tr>\n", name(check.status),
                            escape_markup(check.name), escape_markup(check.detail));
    }
    html += "</table><div>";
    for (const Figure& figure : subject.figures) {
        html += fmt::format(
            R"(<figure><img alt="{0}" src="data:image/png;base64,{1}"><figcaption>{0}</figcaption></figure>)",
            escape_markup(figure.caption), base64(encode_png(figure.image)));
    }
    html += "</div><div>";
    for (const Plot& plot : subject.plots) {
        html += plot_html(plot);
    }
    return html + "</div></section>\n";
}

} // namespace

std::string format_html(const Report& report, const std::function<std::string(const Image&)>& encode_png) {
    std::vector<const Subject*> order;
    std::ranges::transform(report.subjects, std::back_inserter(order), [](const Subject& subject) { return &subject; });
    std::ranges::sort(order, std::greater{}, [](const Subject* subject) {
        return std::tuple{subject->count(Status::fail) > 0, subject->severity, subject->name};
    });
    std::string html =
        fmt::format("<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
                    "<meta name=\"viewport\" content=\"width=device-width\"><title>curvet validate</title>\n"
                    "<style>{}</style>\n<h1>curvet validate</h1><p>{}. The worst come first.</p>\n",
                    embedded_text("page.css"), escape_markup(format_summary(report)));
    for (const Subject* subject : order) {
        html += subject_html(*subject, encode_png);
    }
    return html + "</html>\n";
}

} // namespace curvet
