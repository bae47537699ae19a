#include "formats/table/layouts.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "formats/table/book_layout.h"
#include "formats/table/dense_layout.h"
#include "formats/table/diagram_layout.h"
#include "formats/table/frontier_layout.h"

namespace posdb {
namespace {

template <class Kind>
std::unique_ptr<const Layout> open_layout(const Container& container, const Game& game,
                                          const Header& header, std::size_t cache_bytes) {
  return std::make_unique<Kind>(container, game, header, cache_bytes);
}

constexpr std::array kLayoutKinds = {
    LayoutKind{"diagram", open_layout<DiagramLayout>},
    LayoutKind{"frontier", open_layout<FrontierLayout>},
    LayoutKind{"dense", open_layout<DenseLayout>},
    LayoutKind{"search", open_layout<BookLayout>, /*is_book=*/true},
};

}  // namespace

std::span<const LayoutKind> layout_kinds() { return kLayoutKinds; }

std::size_t layout_number(std::string_view engine) {
  const auto* const found = std::ranges::find(kLayoutKinds, engine, &LayoutKind::engine);
  assert(found != kLayoutKinds.end());
  return found - kLayoutKinds.begin();
}

}  // namespace posdb
