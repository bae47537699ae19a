#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "formats/table/layout.h"

namespace posdb {

class Container;
class Game;
struct Header;

/// How the tables of one engine are opened.
struct LayoutKind {
  std::string_view engine;
  /// The arguments must outlive the result. Throws Malformed.
  std::unique_ptr<const Layout> (*open)(const Container& container, const Game& game,
                                        const Header& header, std::size_t cache_bytes);
  bool is_book = false;  ///< Whether its header has `opening`.
};

/// Every layout. A table file names its own by its place in this list, so the order is fixed.
std::span<const LayoutKind> layout_kinds();

/// The place of an engine's layout in that list.
std::size_t layout_number(std::string_view engine);

}  // namespace posdb
