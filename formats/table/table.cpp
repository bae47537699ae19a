#include "formats/table/table.h"

#include "formats/table/diagram_layout.h"
#include "formats/table/frontier_layout.h"
#include "generator/error.h"
#include "generator/registry.h"

namespace posdb {

Table::Table(FileSystem& files, const std::string& path, std::size_t cache_bytes)
    : container_(files.open(path), path) {
  container_.decode_header([&](ByteView bytes) {
    header_ = decode_header(bytes);
    try {
      game_ = make_game(header_.game);
    } catch (const InputError& error) {
      container_.damaged(std::string("its header holds no game that this posdb knows: ") +
                         error.what());
    }
    require(std::ssize(header_.census.tiers) == game_->encoder().max_stones() + 1);
    if (header_.engine == Engine::Diagram) {
      layout_ = std::make_unique<DiagramLayout>(container_, *game_, header_.layout, cache_bytes);
    } else {
      layout_ = std::make_unique<FrontierLayout>(container_, *game_, header_.layout, cache_bytes);
    }
  });
}

Outcome Table::outcome(const Position& position) const {
  game_->check(position);
  return layout_->outcome(position);
}

}  // namespace posdb
