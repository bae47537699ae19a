#include "formats/table/header.h"

#include "formats/table/layouts.h"

namespace posdb {
namespace {

void write_game(ByteWriter& out, const GameSpec& game) {
  out.text(game.name);
  out.text(game.board_family.empty() ? game.rules : game.rules + "@" + game.board_family);
  out.varint(static_cast<std::uint64_t>(game.misere));
  out.varint(game.board.columns);
  out.varint(game.board.rows);
  out.varint(game.names.size());
  for (const std::string& name : game.names) out.text(name);
  out.varint(game.groups.size());
  for (const auto& group : game.groups) out.list(group);
  out.list(game.heaps);
  out.varint(game.board.layers > 1 ? game.board.layers + 1 : static_cast<int>(game.board.shape));
  out.varint(game.colours);
  out.text(game.definition);
}

GameSpec read_game(ByteReader& in, std::uint32_t version) {
  GameSpec game;
  game.name = in.text();
  game.rules = in.text();
  if (const std::size_t at = game.rules.find('@'); at != std::string::npos) {
    game.board_family = game.rules.substr(at + 1);
    game.rules.resize(at);
  }
  game.misere = in.varint(1) != 0;
  game.board = {in.integer(), in.integer()};
  for (std::size_t count = in.length(); count > 0; --count) game.names.push_back(in.text());
  for (std::size_t count = in.length(); count > 0; --count) game.groups.push_back(in.list<int>());
  game.heaps = in.list<int>();
  if (version < 2) return game;
  if (const int shape = in.integer(); shape > static_cast<int>(Board::Shape::Hexagon)) {
    game.board.layers = shape - 1;
  } else {
    game.board.shape = static_cast<Board::Shape>(shape);
  }
  game.colours = in.integer();
  game.definition = in.text();
  return game;
}

void write_count(ByteWriter& out, const Count& count) {
  std::vector<std::uint32_t> digits;
  if (count != 0) export_bits(count, std::back_inserter(digits), 32, /*msv_first=*/false);
  out.list(digits);
}

Count read_count(ByteReader& in) {
  const auto digits = in.list<std::uint32_t>();
  Count count;
  if (!digits.empty()) import_bits(count, digits.begin(), digits.end(), 32, /*msv_first=*/false);
  return count;
}

}  // namespace

void write_census(ByteWriter& out, const Census& census) {
  out.varint(census.tiers.size());
  for (const Census::Tier& tier : census.tiers) {
    for (const Count& count : tier) write_count(out, count);
  }
}

Census read_census(ByteReader& in) {
  Census census;
  for (std::size_t tiers = in.length(); tiers > 0; --tiers) {
    for (Count& count : census.tiers.emplace_back()) count = read_count(in);
  }
  return census;
}

Bytes encode(const Header& header) {
  ByteWriter out;
  write_game(out, header.game);
  out.varint(layout_number(header.engine));
  out.list(header.root);
  if (header.opening) out.varint(*header.opening);
  out.varint(static_cast<std::uint64_t>(header.has_depth));
  out.varint(header.searched_cells);
  out.varint(index(header.start));
  write_census(out, header.census);
  out.raw(header.layout);
  return out.take();
}

Header decode_header(ByteView bytes, std::uint32_t version) {
  ByteReader in(bytes);
  Header header;
  header.game = read_game(in, version);
  const LayoutKind& kind = layout_kinds()[in.varint(layout_kinds().size() - 1)];
  header.engine = kind.engine;
  header.root = in.list<State>();
  if (kind.is_book) header.opening = static_cast<int>(in.varint(kLongestOpening));
  header.has_depth = in.varint(1) != 0;
  if (version >= 2) header.searched_cells = in.integer();
  header.start = static_cast<Outcome>(in.varint(kOutcomeCount - 1));
  header.census = read_census(in);
  header.layout.assign(in.rest().begin(), in.rest().end());
  return header;
}

}  // namespace posdb
