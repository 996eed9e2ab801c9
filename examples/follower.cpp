#include <curvet/curves/catmull_rom.hpp>
#include <curvet/curves/follower.hpp>

#include <iostream>

int main() {
    const std::vector<curvet::Vec2> waypoints{{0, 0}, {40, 5}, {45, 10}, {10, 30}};
    const curvet::Path2 patrol = curvet::catmull_rom(waypoints, {.closed = true});

    curvet::Follower guard{patrol, {.speed = 12, .at_end = curvet::AtEnd::stop}};
    while (!guard.finished()) {
        const curvet::Vec2 at = guard.position();
        const curvet::Vec2 facing = guard.facing();
        std::cout << "at " << at.x << ", " << at.y << " facing " << facing.x << ", " << facing.y << '\n';
        guard.advance(0.5);
    }
    std::cout << "lap done after " << guard.distance() << '\n';
}
