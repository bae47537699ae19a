// The calls of Table that take many boards at once.

#include <fmt/format.h>

#include "formats/notation/board_numbers.h"
#include "library/table_parts.h"
#include "solver/runtime/resources.h"

namespace posdb {
namespace {

Position board_at(const Game& game, const std::vector<State>& states, std::size_t board) {
  const std::span cells = std::span(states).subspan(board * game.sites(), game.sites());
  Position position(cells.begin(), cells.end());
  game.check(position);
  return position;
}

void keep_best(const Game& game, const std::vector<Option>& options,
               std::span<std::optional<Result>> entries) {
  for (const Option& option : options) {
    for_each_entry(game, option.move, [&](int entry) {
      entries[entry] = std::max(entries[entry], std::optional(option.result));
    });
  }
}

std::size_t count_boards(const Game& game, std::size_t cells) {
  if (cells == 0) return 0;
  if (game.sites() == 0 || cells % game.sites() != 0)
    throw InputError(fmt::format("{} numbers do not make whole boards of {}", cells, game.sites()));
  return cells / game.sites();
}

void check_movers(const Game& game, std::size_t cells, std::size_t movers) {
  if (count_boards(game, cells) != movers)
    throw InputError("there must be one mover for each board");
}

}  // namespace

template <class Number>
std::vector<Outcome> Table::Parts::outcomes(const SearchLimits& limits,
                                            std::span<const Number> boards, int threads) const {
  std::vector<Outcome> found(count_boards(*game, boards.size()));
  const std::vector<State> states = states_of(*game, boards);
  if (!info.searches) {
    file->outcomes(states, found, on_threads(threads));
    return found;
  }
  return ask(limits, false, [&](const Oracle& oracle) {
    for (std::size_t i = 0; i < found.size(); ++i)
      found[i] = oracle.outcome(board_at(*game, states, i));
    return found;
  });
}

std::vector<Outcome> Table::outcomes(std::span<const std::int8_t> boards, int threads) const {
  return parts_->outcomes(limits_, boards, threads);
}

std::vector<Outcome> Table::outcomes(std::span<const std::int32_t> boards, int threads) const {
  return parts_->outcomes(limits_, boards, threads);
}

std::vector<Result> Table::results(std::span<const std::int8_t> boards,
                                   std::span<const Side> movers, int threads) const {
  const Game& game = *parts_->game;
  check_movers(game, boards.size(), movers.size());
  const auto refuse = [](std::size_t board) {
    throw InputError(fmt::format("board {} breaks the rules, so it has no result", board));
  };
  std::vector<Result> found(movers.size());
  if (!info().searches) {
    const std::vector<Outcome> classes = outcomes(boards, threads);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (classes[i] == Outcome::Illegal) refuse(i);
      found[i] = result_for(classes[i], movers[i]);
    }
    return found;
  }
  const std::vector<State> states = states_of(game, boards);
  return parts_->ask(limits_, false, [&](const Oracle& oracle) {
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Position position = board_at(game, states, i);
      if (!game.rules().legal(position)) refuse(i);
      found[i] = oracle.result(position, movers[i]);
    }
    return found;
  });
}

std::vector<Side> Table::sides_to_move(std::span<const std::int8_t> boards) const {
  const Game& game = *parts_->game;
  const std::vector<State> states = states_of(game, boards);
  std::vector<Side> sides(count_boards(game, boards.size()));
  Position position(game.sites());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    std::copy_n(&states[i * position.size()], position.size(), position.begin());
    sides[i] = game.rules().side_to_move(position);
  }
  return sides;
}

std::vector<std::optional<Result>> Table::move_results(std::span<const std::int8_t> boards,
                                                       std::span<const Side> movers,
                                                       int threads) const {
  const Game& game = *parts_->game;
  if (numbers_are_counts(game))
    throw InputError("a move in Nim is not a cell; ask for each position's moves instead");
  check_movers(game, boards.size(), movers.size());
  const std::size_t width = move_entries(game);
  std::vector<std::optional<Result>> found(movers.size() * width);
  const auto entries = [&](std::size_t board) {
    return std::span(found).subspan(board * width, width);
  };
  if (info().searches) {
    const std::vector<State> states = states_of(game, boards);
    return parts_->ask(limits_, false, [&](const Oracle& oracle) {
      for (std::size_t i = 0; i < movers.size(); ++i) {
        const Position position = board_at(game, states, i);
        if (game.rules().legal(position))
          keep_best(game, options(oracle, position, movers[i]), entries(i));
      }
      return found;
    });
  }
  constexpr std::size_t kShare = 1 << 10;
  const std::size_t cells = game.sites();
  on_threads(threads)((movers.size() + kShare - 1) / kShare, [&](std::size_t share) {
    const std::size_t first = share * kShare;
    const std::size_t count = std::min(kShare, movers.size() - first);
    const auto options =
        parts_->file->options_of_each(states_of(game, boards.subspan(first * cells, count * cells)),
                                      movers.subspan(first, count));
    for (std::size_t i = 0; i < count; ++i) keep_best(game, options[i], entries(first + i));
  });
  return found;
}

}  // namespace posdb
