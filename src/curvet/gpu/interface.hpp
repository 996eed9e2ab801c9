#pragma once

namespace curvet::gpu {

#include "shaders/interface.h"

} // namespace curvet::gpu
