#include "formats/table/table_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/notation/notation.h"
#include "formats/table/layouts.h"
#include "posdb/error.h"

namespace posdb {

TableReader::TableReader(FileSystem& files, const std::string& path, const ReadOptions& options)
    : container_(files.open(path), path) {
  container_.decode_header([&](ByteView bytes) {
    header_ = decode_header(bytes, container_.version());
    try {
      game_ = options.make_game(header_.game);
      game_->check(header_.root);
    } catch (const InputError& error) {
      container_.damaged(std::string("its header holds no game that this posdb knows: ") +
                         error.what());
    }
    require(std::ssize(header_.census.tiers) == game_->encoder().max_stones() + 1);
    for (int site = 0; site < game_->sites(); ++site) {
      const bool open = game_->rules().is_open(header_.root, site);
      least_.push_back(open ? 0 : header_.root[site]);
      most_.push_back(open ? game_->rules().states_from(header_.root, site) - 1
                           : header_.root[site]);
    }
    const LayoutKind& kind = layout_kinds()[layout_number(header_.engine)];
    layout_ = kind.open(container_, *game_, header_, options.cache_bytes);
  });
}

bool TableReader::holds(std::span<const State> position) const {
  State outside = position.size() == least_.size() ? 0 : 1;
  for (std::size_t site = 0, sites = outside == 0 ? position.size() : 0; site < sites; ++site) {
    outside |= static_cast<State>(position[site] < least_[site]) |
               static_cast<State>(position[site] > most_[site]);
  }
  return outside == 0 && layout_->covers(position);
}

Bytes TableReader::identity() const {
  ByteWriter out;
  out.raw(container_.digest());
  out.raw(encode(header_));
  return out.take();
}

void TableReader::check(std::span<const State> position) const {
  if (holds(position)) return;
  game_->check({position.begin(), position.end()});
  if (is_book()) throw InputError("this position is not in the book");
  throw InputError(
      fmt::format("this position is not in the table, which holds only {} {}",
                  game_->has_hands()
                      ? "the hands, and the numbers of stones, that alternate play can reach from"
                      : "what can follow",
                  Notation(*game_).spell(header_.root)));
}

Outcome TableReader::outcome(const Position& position) const {
  check(position);
  return layout_->entry(position).outcome;
}

std::optional<HalfEntry> TableReader::half_entry(const Position& position, Side mover) const {
  if (!holds(position)) {
    game_->check(position);
    if (game_->has_hands() && game_->rules().legal(position)) {
      if (const std::optional<HalfEntry> half = layout_->half_entry(position, mover)) return half;
    }
    check(position);
  }
  const Entry entry = layout_->entry(position);
  if (entry.outcome == Outcome::Illegal) return std::nullopt;
  return HalfEntry{result_for(entry.outcome, mover), entry.lengths[index(mover)]};
}

Result TableReader::result(const Position& position, Side mover) const {
  const std::optional<HalfEntry> half = half_entry(position, mover);
  return half ? half->result : Oracle::result(position, mover);
}

std::optional<int> TableReader::depth(const Position& position, Side mover) const {
  const std::optional<HalfEntry> half =
      header_.has_depth ? half_entry(position, mover) : std::nullopt;
  if (!half || half->result == Result::Draw) return std::nullopt;
  return game_->rules().ending(position) ? 0 : half->length - 1;
}

void TableReader::outcomes(std::span<const State> positions, std::span<Outcome> results,
                           const ForEach& for_each) const {
  const std::size_t sites = least_.size();
  if (positions.size() != results.size() * sites)
    throw InputError(fmt::format("each position of {} has {} sites", header_.game.name, sites));
  constexpr std::size_t kShare = 1 << 15;
  for_each((results.size() + kShare - 1) / kShare, [&](std::size_t share) {
    for (std::size_t i = share * kShare; i < std::min(results.size(), (share + 1) * kShare); ++i)
      check(positions.subspan(i * sites, sites));
  });
  if (!results.empty()) layout_->outcomes(positions, results, for_each);
}

std::vector<std::vector<Option>> TableReader::options_of_each(std::span<const State> positions,
                                                              std::span<const Side> movers,
                                                              const ForEach& for_each) const {
  constexpr std::size_t kMostStates = std::size_t{16} << 20;
  const std::size_t sites = least_.size();
  std::vector<std::vector<Option>> all(movers.size());
  for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
    std::vector<State> children;
    for (; end < all.size() && children.size() < kMostStates; ++end) {
      const auto parent = positions.subspan(end * sites, sites);
      check(parent);
      const Position position(parent.begin(), parent.end());
      if (!game_->rules().legal(position)) continue;
      // A move out of turn may lead to hands for which the table has only one side's result.
      if (game_->has_hands()) {
        all[end] = options(*this, position, movers[end]);
        continue;
      }
      const std::vector<Move> moves = game_->rules().moves(position, movers[end]);
      all[end].reserve(moves.size());
      for (const Move& move : moves) {
        all[end].push_back({move});
        children.insert(children.end(), parent.begin(), parent.end());
        make_move(std::span(children).last(sites), move);
      }
    }
    std::vector<Outcome> results(sites == 0 ? 0 : children.size() / sites);
    // What follows a position of the table is in it too, and needs no check.
    if (!results.empty()) layout_->outcomes(children, results, for_each);
    for (std::size_t i = first, child = 0; i < end && !results.empty(); ++i) {
      for (Option& option : all[i]) option.result = result_of_move_to(results[child++], movers[i]);
    }
  }
  return all;
}

}  // namespace posdb
