#include <curvet/curves/arc_length.hpp>
#include <curvet/curves/catmull_rom.hpp>
#include <curvet/formats/png.hpp>
#include <curvet/gpu/renderer.hpp>

#include <iostream>

int main() {
    const std::vector<curvet::Vec2> waypoints{{100, 100}, {700, 150}, {600, 500}, {200, 400}};
    const curvet::Path2 path = curvet::catmull_rom(waypoints, {.closed = true});
    std::cout << "length " << curvet::arc_length(path) << '\n';

    curvet::Scene scene{.size = {800, 600}};
    scene.stroke(path, {.width = 12, .join = curvet::Join::round}, curvet::Color{0.1F, 0.4F, 1});
    curvet::write_png("road.png", curvet::Renderer{}.render(scene));
}
