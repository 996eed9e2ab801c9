#include "curvet/formats/svg/path_data.hpp"

#include "curvet/formats/svg/values.hpp"

#include <glm/trigonometric.hpp>

namespace curvet::svg {
namespace {

/// The control points that S and T reflect. Each is the current point unless the last command was of its kind.
struct Handles {
    Vec2 cubic;
    Vec2 quadratic;
};

/// A command in absolute coordinates, with nothing left implicit.
struct Command {
    char kind = 'Z'; ///< M, L, C, Q, A or Z.
    Vec2 to{0.0};
    std::array<Vec2, 2> controls{};
    ArcShape arc{};
};

Command read_command(char letter, Scanner& scanner, Vec2 from, Handles last) {
    const bool relative = letter >= 'a';
    const Vec2 origin = relative ? from : Vec2{0.0};
    const auto point = [&] { return origin + scanner.point(); };
    const char upper = relative ? static_cast<char>(letter - 'a' + 'A') : letter;
    // Braces evaluate from left to right.
    switch (upper) {
    case 'M':
    case 'L':
        return {upper, point()};
    case 'H':
        return {'L', {origin.x + scanner.number(), from.y}};
    case 'V':
        return {'L', {from.x, origin.y + scanner.number()}};
    case 'C':
    case 'S': {
        const std::array controls{upper == 'C' ? point() : from + (from - last.cubic), point()};
        return {'C', point(), controls};
    }
    case 'Q':
    case 'T': {
        const Vec2 control = upper == 'Q' ? point() : from + (from - last.quadratic);
        return {'Q', point(), {control, control}};
    }
    case 'A': {
        const ArcShape arc{scanner.point(), glm::radians(scanner.number()), scanner.flag(), scanner.flag()};
        return {'A', point(), {}, arc};
    }
    default:
        return {};
    }
}

Handles run_command(const Command& command, PathBuilder& builder) {
    const auto& [first, second] = command.controls;
    switch (command.kind) {
    case 'M':
        builder.move_to(command.to);
        break;
    case 'L':
        builder.line_to(command.to);
        break;
    case 'C':
        builder.add({{builder.current(), first, second, command.to}});
        return {second, command.to};
    case 'Q':
        builder.add(Cubic2::quadratic(builder.current(), first, command.to));
        return {command.to, first};
    case 'A':
        builder.arc_to(command.arc, command.to);
        break;
    default:
        builder.close();
    }
    return {builder.current(), builder.current()};
}

} // namespace

void parse_path_data(std::string_view text, PathBuilder& builder) {
    Scanner scanner{text};
    Handles handles{};
    for (char letter = 0; !scanner.at_end();) {
        if (letter == 0) {
            letter = scanner.letter("Mm");
        } else if (!scanner.at_number() || letter == 'Z' || letter == 'z') {
            letter = scanner.letter("MmLlHhVvCcSsQqTtAaZz");
        } else if (letter == 'M' || letter == 'm') {
            letter = letter == 'M' ? 'L' : 'l';
        }
        const Command command = read_command(letter, scanner, builder.current(), handles);
        if (!scanner.failed()) {
            handles = run_command(command, builder);
        }
    }
}

} // namespace curvet::svg
