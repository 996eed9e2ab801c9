#pragma once

#include "curvet/gpu/renderer.hpp"

#include <gtest/gtest.h>

namespace curvet::test {

/// Turns on the validation layers, any message from which fails the test.
[[nodiscard]] DeviceOptions validated(DeviceOptions options = {});

/// With no device it throws.
[[nodiscard]] Renderer validated_renderer(RendererOptions options = {});

/// Within the accuracy that the renderer promises.
[[nodiscard]] testing::AssertionResult matches(const Image& picture, const Image& truth);

[[nodiscard]] testing::AssertionResult matches_reference(Renderer& renderer, const Scene& scene);

/// The sum of the alphas, in pixels.
[[nodiscard]] double painted_area(const Image& image);

/// A transform that puts `target` in the middle of a picture, enlarged.
[[nodiscard]] Affine zoom_on(Vec2 target, double zoom, Vec2 picture_size);

} // namespace curvet::test
