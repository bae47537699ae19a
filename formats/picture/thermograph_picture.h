#pragma once

#include <string>
#include <string_view>

#include "generator/value/thermograph.h"

namespace posdb {

/// A whole SVG document. As is usual, values grow to the left, and the temperature upwards.
std::string thermograph_in_svg(const Thermograph& thermograph, const Heat& heat,
                               std::string_view game);

}  // namespace posdb
