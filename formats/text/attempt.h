#pragma once

#include <optional>

#include "posdb/error.h"

namespace posdb {

/// What `parse` returns, or nothing if it throws InputError.
template <class Parse>
auto attempt(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace posdb
