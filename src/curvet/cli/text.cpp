#include "curvet/formats/text.hpp"
#include "curvet/cli/drawing.hpp"
#include "curvet/formats/css_color.hpp"
#include "curvet/formats/document.hpp"
#include "curvet/formats/files.hpp"
#include "curvet/formats/font_names.hpp"
#include "curvet/formats/json/writer.hpp"
#include "curvet/formats/png.hpp"
#include "curvet/formats/svg/writer.hpp"
#include "curvet/scene/fit.hpp"
#include "curvet/text/control_points.hpp"
#include "curvet/text/layout.hpp"

#include <fmt/format.h>

#include <memory>

namespace curvet::cli {
namespace {

struct TextCommand {
    std::string words;
    std::string output;
    std::vector<std::string> fonts;
    int face = 0;
    FontTraits traits;
    std::optional<FontStyle> font_style;
    std::vector<std::string> variations;
    std::vector<std::string> features;
    TextOptions text{.style = {.size = 64}};
    std::optional<Align> align;
    std::optional<Direction> direction;
    std::string along;
    std::optional<double> margin;
    std::optional<Color> fill;
    std::string gradient;
    std::optional<Color> stroke;
    std::optional<double> stroke_width;
    bool outline = false;
    DrawingOptions drawing;
};

/// As it lies on the file's canvas.
Path2 first_path(const std::string& file) {
    const Document document = read_document(file, {.on_unsupported = [](const std::string&) {}});
    const Scene scene = plan_of(document);
    for (const Shape& shape : scene.shapes) {
        if (!shape.subpaths.empty()) {
            return plan(shape.subpaths.front()).mapped(scene.view * shape.transform);
        }
    }
    if (!document.roads.empty()) {
        return plan(centre_path(document.roads.front())).mapped(scene.view);
    }
    throw InputError(file + ": there is no path for the text to follow");
}

TextOptions options_of(const TextCommand& command, FontLibrary& fonts) {
    TextOptions options = command.text;
    FontChoice& choice = options.style.font;
    choice = choose_fonts(command.fonts, fonts, command.face);
    choice.traits = {command.traits.weight, command.font_style.value_or(FontStyle::normal), command.traits.stretch};
    for (const std::string& variation : command.variations) {
        choice.variations.push_back(parse_variation(variation));
        check_axis(fonts.primary(choice), choice.variations.back().tag);
    }
    std::ranges::transform(command.features, std::back_inserter(options.style.features), parse_feature);
    options.align = command.align.value_or(Align::start);
    options.direction = command.direction.value_or(Direction::automatic);
    if (!command.along.empty()) {
        options.along = first_path(command.along);
    }
    return options;
}

/// From colours with commas between them. Those within brackets belong to a colour.
Ramp parse_ramp(std::string_view text) {
    Ramp ramp;
    for (text = trim(text); !text.empty();) {
        const std::size_t comma = text.find(',', text.find('(') < text.find(',') ? text.find(')') : 0);
        ramp.stops.push_back({static_cast<double>(ramp.stops.size()), parse_color(text.substr(0, comma))});
        text = comma == std::string_view::npos ? "" : text.substr(comma + 1);
    }
    if (ramp.stops.size() < 2) {
        throw InputError("give two or more colours, as in gold,crimson");
    }
    for (Stop& stop : ramp.stops) {
        stop.offset /= static_cast<double>(ramp.stops.size() - 1);
    }
    return ramp;
}

Shape look_of(const TextCommand& command, const Box2& box) {
    constexpr Color faint{0, 0, 0, 0.1F};
    constexpr double usual_stroke_share = 1.0 / 32;
    Shape look = filled_text({.color = command.fill.value_or(command.outline ? faint : black)});
    if (command.stroke || command.stroke_width) {
        look.stroke = {.width = command.stroke_width.value_or(command.text.style.size * usual_stroke_share),
                       .join = Join::round};
        look.color = command.stroke.value_or(black);
        look.fill = command.fill ? look.fill : std::nullopt;
    }
    if (!command.gradient.empty()) {
        const Ramp ramp = about_input("--gradient", [&] { return parse_ramp(command.gradient); });
        look.fill = Fill{.paint = share(Paint{LinearGradient{box.min, {box.max.x, box.min.y}, ramp}})};
    }
    return look;
}

/// `pixel` is the size of one in the text's units.
Scene scene_of(const TextCommand& command, const TextBlock& block, double pixel) {
    Box2 box = block.box.empty() ? Box2{Vec2{0.0}, Vec2{0.0}} : block.box;
    Scene scene{.background = command.drawing.background.value_or(transparent)};
    append(scene, draw_glyphs(block.glyphs, look_of(command, box)));
    if (command.outline) {
        append(scene, draw_control_points(block.glyphs, pixel));
    }
    const Box2 ink = ink_bounds(scene);
    if (!command.along.empty()) {
        box.include(ink);
    }
    // Rounding noise must not add a pixel.
    constexpr double slack = 1e-6;
    const Vec2 overhang = glm::max(glm::max(box.min - ink.min, ink.max - box.max), 0.0);
    const double margin = command.margin.value_or(std::ceil(largest_magnitude(overhang) - slack));
    scene.size = glm::max(glm::ceil(box.size() + 2 * margin - slack), 1.0);
    scene.view = Affine::translate(margin - box.min);
    return scene;
}

Scene at_requested_size(Scene scene, const SizeRequest& size) {
    if (size.width || size.height || size.scale != 1) {
        const Viewport viewport = viewport_of(scene, size);
        scene.size = viewport.size;
        scene.view = viewport.transform;
    }
    return scene;
}

std::string read_words(const std::string& argument) {
    std::string words = argument == "-" ? read_file("-") : argument;
    for (const char ending : {'\n', '\r'}) {
        if (argument == "-" && words.ends_with(ending)) {
            words.pop_back();
        }
    }
    return words;
}

Exit set_text(const TextCommand& command) {
    const std::string extension = command.output == "-" ? ".png" : extension_of(command.output);
    if (extension != ".png" && extension != ".svg" && extension != ".json") {
        throw InputError(command.output + ": text writes NAME.png, NAME.svg or NAME.json");
    }
    refuse_overwriting(command.along, command.output);
    FontLibrary fonts;
    const TextOptions options = options_of(command, fonts);
    const TextBlock block = layout_text(read_words(command.words), options, fonts);
    if (!block.missing.empty()) {
        print_message(describe_missing(block.missing));
    }
    Scene scene = scene_of(command, block, 1);
    if (command.outline) {
        scene = scene_of(command, block, 1 / at_requested_size(scene, command.drawing.size).view.mean_scale());
    }
    if (extension == ".png") {
        write_png(command.output, Drawing{command.drawing}.draw(std::move(scene)));
    } else {
        const auto format = extension == ".svg" ? format_svg : format_scene_json;
        write_file(command.output, format(at_requested_size(std::move(scene), command.drawing.size)));
    }
    return Exit::done;
}

/// CLI::Range lets NaN through.
CLI::Validator within(double lowest, double highest) {
    const auto complaint = [=](const std::string& text) {
        const double number = parse_number(text).value_or(HUGE_VAL);
        return number >= lowest && number <= highest
                   ? ""
                   : fmt::format("{} is not a number from {:g} to {:g}", quote(text), lowest, highest);
    };
    return {complaint, ""};
}

void add_font_options(CLI::App& app, TextCommand& command) {
    app.add_option("--font", command.fonts, "A font file or a family; repeat it for fallbacks")
        ->allow_extra_args(false)
        ->default_str("sans-serif");
    app.add_option("--size", command.text.style.size, "Of the em, in pixels")
        ->capture_default_str()
        ->check(within(1e-6, 1e9));
    app.add_option("--face", command.face, "Which face of a collection, from 0")->check(within(0, UINT16_MAX));
    app.add_option("--weight", command.traits.weight, "From 1 to 1000, or normal (400) or bold (700)")
        ->check(within(1, 1000))
        ->transform(CLI::Transformer{{{"normal", "400"}, {"bold", "700"}}}.description(""));
    add_choice(app, "--style", font_style_names, command.font_style, "Upright or slanted");
    app.add_option("--stretch", command.traits.stretch, "Per cent of the normal width")->check(within(1, 1000));
    app.add_option("--variation", command.variations, "Axes of a variable font, such as wght=700")
        ->allow_extra_args(false)
        ->delimiter(',');
    app.add_option("--feature", command.features, "OpenType features, such as liga=0 or smcp")
        ->allow_extra_args(false)
        ->delimiter(',');
    app.add_option("--language", command.text.style.language, "A BCP 47 tag, such as sr or ja");
}

void add_layout_options(CLI::App& app, TextCommand& command) {
    add_choice(app, "--direction", direction_names, command.direction, "Of each line; auto goes by its first letter");
    add_choice(app, "--align", align_names, command.align, "Of the lines, or on the path");
    app.add_option("--line-height", command.text.line_height, "In ems; by default the font's own")
        ->check(within(0, 1e9));
    app.add_option("--letter-spacing", command.text.style.letter_spacing, "In pixels");
    app.add_option("--word-spacing", command.text.style.word_spacing, "In pixels");
    CLI::Option* along = app.add_option("--along", command.along, "Follow the first path in this file");
    app.add_option("--offset", command.text.position.x, "Pixels further along the path")->needs(along);
    app.add_option("--margin", command.margin, "In pixels; by default the least that holds all the ink")
        ->check(within(0, 1e9));
}

} // namespace

Action define_text(CLI::App& app) {
    const auto command = std::make_shared<TextCommand>();
    app.add_option("STRING", command->words, "The text, or - for standard input")->required();
    app.add_option("-o,--output", command->output, "OUT.png, or OUT.svg or OUT.json for the outlines")->required();
    add_font_options(app, *command);
    add_layout_options(app, *command);
    CLI::Option* fill = add_color(app, "--fill", command->fill, "By default black, or none if there is a stroke");
    app.add_option("--gradient", command->gradient, "Fill from left to right, as in gold,crimson")->excludes(fill);
    add_color(app, "--stroke", command->stroke, "Draw along the outlines");
    app.add_option("--stroke-width", command->stroke_width, "In pixels; by default 1/32 of the size")
        ->check(within(0, 1e9));
    app.add_flag("--outline", command->outline, "Show the control points and their handles");
    add_drawing_options(app, command->drawing);
    return [command] { return set_text(*command); };
}

} // namespace curvet::cli
