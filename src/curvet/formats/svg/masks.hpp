#pragma once

#include "curvet/formats/svg/drawing.hpp"
#include "curvet/formats/svg/site.hpp"

namespace curvet::svg {

// Each follows the chain of a clipPath that is itself clipped, or of a mask that is masked. A reference to nothing,
// to another kind of element, or back into the chain is ignored.

void add_clip_path(const Element* clip_path, const Site& site, const ArtSource& art_of, Layer& layer);
void add_mask(const Element* mask, const Site& site, const ArtSource& art_of, Layer& layer);

/// The picture of a mask whose luminance is to be taken in linear light, with that as its alpha.
void convert_to_linear_luminance(DrawnArt& drawn);

} // namespace curvet::svg
