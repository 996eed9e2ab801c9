#include "curvet/validate/driver/driver.hpp"
#include "curvet/validate/driver/large_draws.hpp"
#include "support/failures.hpp"
#include "support/pictures.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace curvet::test {
namespace {

using namespace driver;
using testing::HasSubstr;

using Vertices = std::vector<Vertex>;
using Fault = void (*)(const Mode&, std::span<const Levels>, Vertices&);

/// The real tessellator with the faults of large draws mended.
Tessellator sound_tessellator(std::optional<CaptureRoute> route = {}) {
    Tessellator real = tessellator_of(gpu::Probe{validated({.capture_route = route})});
    real.draw = [draw = real.draw](const Mode& mode, std::span<const Levels> levels) {
        Vertices all;
        for (std::uint32_t first = 0; first < levels.size(); first += 200) {
            for (const Vertex& vertex :
                 draw(mode, levels.subspan(first, std::min<std::size_t>(200, levels.size() - first)))) {
                all.push_back({vertex.patch + first, vertex.primitive_id + first, vertex.coord});
            }
        }
        return all;
    };
    return real;
}

Tessellator with_fault(Fault fault) {
    Tessellator faulty = sound_tessellator();
    faulty.draw = [draw = faulty.draw, fault](const Mode& mode, std::span<const Levels> levels) {
        Vertices vertices = draw(mode, levels);
        fault(mode, levels, vertices);
        return vertices;
    };
    return faulty;
}

std::string findings(const Tessellator& tessellator) {
    std::string text;
    for (const Subject& subject : validate(tessellator)) {
        text += failures(subject);
    }
    return text;
}

TEST(DriverModel, HasTheSpecificationsWorkedCounts) {
    EXPECT_EQ(model({}, Levels::all(1), 64).primitives, 2U);
    EXPECT_EQ(model({}, {{1, 8, 1, 8}, {8, 1}}, 64).primitives, 30U);
    EXPECT_EQ(model({.spacing = Spacing::fractional_odd}, {{1, 7, 1, 7}, {7, 1}}, 64).primitives, 38U);
    EXPECT_EQ(model({.domain = Domain::triangles}, Levels::all(1), 64).primitives, 1U);
    EXPECT_EQ(model({.domain = Domain::triangles}, Levels::all(4), 64).inner_vertices, 7U);
    EXPECT_EQ(model({Domain::isolines, Spacing::fractional_even}, {{2.5F, 2.5F, 0, 0}, {}}, 64).vertices, 15U);
    EXPECT_EQ(model({.spacing = Spacing::fractional_odd}, Levels::all(99), 64).outer[0].segments, 63);
    EXPECT_TRUE(model({}, {{1, 1, 1, 0}, {1, 1}}, 64).discarded);
    EXPECT_FALSE(model({.domain = Domain::triangles}, {{1, 1, 1, 0}, {-1, 0}}, 64).discarded);
}

TEST(Driver, RaisesNoAlarmByAnyCaptureRoute) {
    const std::vector<CaptureRoute> routes = gpu::Probe{validated()}.device().capture_routes;
    for (const CaptureRoute route : routes) {
        std::size_t passes = 0;
        for (const Subject& subject : validate(sound_tessellator(route))) {
            EXPECT_EQ(failures(subject), "");
            passes += subject.count(Status::pass);
        }
        EXPECT_EQ(passes, route == CaptureRoute::feedback ? 19U : 12U);
    }
}

TEST(Driver, RaisesNoAlarmOverWhatIsLeftFree) {
    EXPECT_EQ(findings(with_fault([](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
                  // Each patch's primitives in the other order, and each from another first vertex.
                  const std::ptrdiff_t joined = mode.domain == Domain::isolines ? 2 : 3;
                  const std::ptrdiff_t corners = mode.points ? 1 : joined;
                  for (auto first = vertices.begin(); first != vertices.end();) {
                      const auto end =
                          std::find_if(first, vertices.end(), [&](const Vertex& v) { return v.patch != first->patch; });
                      for (std::reverse(first, end); first != end; first += corners) {
                          std::swap(*first, *(first + (corners > 1 ? 1 : 0)));
                      }
                  }
              })),
              "");
}

TEST(Driver, FindsTheFaultsOfLavapipeByTestingAndNoOthers) {
    const gpu::Probe probe{validated()};
    const std::string found = failures(check_large_draws(tessellator_of(probe)));
    if (probe.device().driver.starts_with("llvmpipe Mesa 22.")) {
        EXPECT_THAT(found, testing::MatchesRegex(
                               "vertex count: .* 227 patches .*wrap\nprimitive id: .* 2049 patches [^\n]*\n"));
    } else {
        EXPECT_THAT(found, testing::Not(HasSubstr("patch order")));
    }
}

TEST(Driver, FindsTheSmallestDrawWithPatchesOutOfOrder) {
    const Subject subject =
        check_large_draws(with_fault([](const Mode&, std::span<const Levels> levels, Vertices& vertices) {
            if (levels.size() > 1234) {
                std::ranges::rotate(vertices, vertices.begin() + 6);
            }
        }));
    EXPECT_THAT(failures(subject), testing::MatchesRegex("patch order: [^\n]* 1235 patches [^\n]*\n"));
}

struct PlantedFault {
    const char* name;
    const char* finding; ///< It must be the only one.
    Fault plant;
};

bool makes_triangles(const Mode& mode) { return mode.domain != Domain::isolines && !mode.points; }

template <class Move> void move_coords(Vertices& vertices, const Move& move) {
    std::ranges::for_each(vertices, [&](Vertex& vertex) { move(vertex.coord, vertex.patch); });
}

constexpr auto planted_faults = std::to_array<PlantedFault>({
    {"DiscardsOnAnInnerLevel", "discard: .*it was discarded",
     [](const Mode&, std::span<const Levels> levels, Vertices& vertices) {
         std::erase_if(vertices, [&](const Vertex& vertex) { return levels[vertex.patch].inner[0] < 0; });
     }},
    {"ThirdCoordinate", "coordinates: .*isolines",
     [](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
         move_coords(vertices,
                     [&](Coord& coord, std::uint32_t) { coord[2] += mode.domain == Domain::isolines ? 0.5F : 0; });
     }},
    {"SwappedEdges", "outer edges: .*quads",
     [](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
         // Half a turn keeps the winding and the inner grid, and swaps opposite edges.
         move_coords(vertices, [&](Coord& coord, std::uint32_t) {
             coord = mode.domain == Domain::quads && mode.spacing == Spacing::equal
                         ? Coord{1 - coord[0], 1 - coord[1], 0}
                         : coord;
         });
     }},
    {"UnevenInterior", "inner vertices: .*quads.*inner \\(2, 2\\)",
     [](const Mode& mode, std::span<const Levels> levels, Vertices& vertices) {
         move_coords(vertices, [&](Coord& coord, std::uint32_t patch) {
             const bool hit = mode.domain == Domain::quads && levels[patch].inner == std::array{2.0F, 2.0F} &&
                              coord == Coord{0.5F, 0.5F, 0};
             coord[0] += hit ? 1.0F / 256 : 0;
         });
     }},
    {"IgnoresTheOrigin", "winding: .*lower-left",
     [](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
         for (std::size_t first = 0; mode.lower_left_origin && first < vertices.size(); first += 3) {
             std::swap(vertices[first], vertices[first + 1]);
         }
     }},
    {"RepeatsATriangle", "cover: ",
     [](const Mode& mode, std::span<const Levels> levels, Vertices& vertices) {
         for (std::size_t first = 0; makes_triangles(mode) && first + 6 < vertices.size(); first += 3) {
             const bool hit =
                 levels[vertices[first].patch].outer[0] == 40 && vertices[first].patch == vertices[first + 3].patch;
             if (hit && first % 3000 == 1500) {
                 std::copy_n(&vertices[first], 3, &vertices[first + 3]);
             }
         }
     }},
    {"LosesAPoint", "point mode: ",
     [](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
         std::erase_if(vertices, [&](const Vertex& vertex) { return mode.points && vertex.coord == Coord{}; });
     }},
    {"AsymmetricEdge", "edges are symmetric: ",
     [](const Mode& mode, std::span<const Levels>, Vertices& vertices) {
         move_coords(vertices, [&](Coord& coord, std::uint32_t) {
             coord[0] += mode.domain == Domain::quads && coord[0] == 0.25F && coord[1] == 0 ? 0x1p-20F : 0;
         });
     }},
});

class PlantedInDriver : public testing::TestWithParam<PlantedFault> {};

TEST_P(PlantedInDriver, FaultIsOneFinding) {
    const std::string found = findings(with_fault(GetParam().plant));
    EXPECT_THAT(found, testing::ContainsRegex(GetParam().finding));
    EXPECT_EQ(std::ranges::count(found, '\n'), 1) << found;
}

INSTANTIATE_TEST_SUITE_P(Driver, PlantedInDriver, testing::ValuesIn(planted_faults),
                         [](const auto& test) { return test.param.name; });

} // namespace
} // namespace curvet::test
