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

ArcShape read_arc_shape(Scanner& scanner) {
    // Braces evaluate from left to right.
    return {scanner.point(), glm::radians(scanner.number()), scanner.flag(), scanner.flag()};
}

Handles run_command(char command, Scanner& scanner, PathBuilder& builder, Handles last) {
    const bool relative = command >= 'a';
    const Vec2 from = builder.current();
    const Vec2 origin = relative ? from : Vec2{0.0};
    const auto point = [&] { return origin + scanner.point(); };
    const char upper = relative ? static_cast<char>(command - 'a' + 'A') : command;
    switch (upper) {
    case 'M':
        builder.move_to(point());
        break;
    case 'L':
        builder.line_to(point());
        break;
    case 'H':
        builder.line_to({origin.x + scanner.number(), from.y});
        break;
    case 'V':
        builder.line_to({from.x, origin.y + scanner.number()});
        break;
    case 'C':
    case 'S': {
        const Cubic2 cubic{{from, upper == 'C' ? point() : from + (from - last.cubic), point(), point()}};
        builder.add(cubic);
        return {cubic.points[2], cubic.points[3]};
    }
    case 'Q':
    case 'T': {
        const Vec2 control = upper == 'Q' ? point() : from + (from - last.quadratic);
        builder.add(Cubic2::quadratic(from, control, point()));
        return {builder.current(), control};
    }
    case 'A': {
        const ArcShape shape = read_arc_shape(scanner);
        builder.arc_to(shape, point());
        break;
    }
    default:
        builder.close();
    }
    return {builder.current(), builder.current()};
}

} // namespace

void parse_path_data(std::string_view text, PathBuilder& builder) {
    Scanner scanner{text};
    Handles handles{};
    for (char command = 0; !scanner.at_end();) {
        if (command == 0) {
            command = scanner.letter("Mm", "M or m");
        } else if (!scanner.at_number() || command == 'Z' || command == 'z') {
            command = scanner.letter("MmLlHhVvCcSsQqTtAaZz", "a path command");
        } else if (command == 'M' || command == 'm') {
            command = command == 'M' ? 'L' : 'l';
        }
        handles = run_command(command, scanner, builder, handles);
    }
}

} // namespace curvet::svg
