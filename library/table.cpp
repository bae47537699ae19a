#include "posdb/table.h"

#include <fmt/format.h>

#include "formats/notation/board_numbers.h"
#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/picture/figure.h"
#include "formats/report/answer.h"
#include "formats/table/coverage.h"
#include "formats/table/longest.h"
#include "generator/game/score.h"
#include "library/table_access.h"
#include "solver/generate.h"
#include "solver/runtime/watch.h"
#include "solver/shared_solver.h"
#include "tools/play/player.h"

namespace posdb {
namespace {

TableInfo describe(const TableReader* table, const Notation& notation) {
  const Game& game = notation.game();
  const GameSpec& spec = game.spec();
  const bool has_rows = board_shape(game).size() == 2;
  TableInfo info{.game = spec.name,
                 .misere = spec.misere,
                 .positions = "0",
                 .from = notation.spell(table == nullptr ? game.start() : table->header().root),
                 .names = spec.names,
                 .columns = has_rows ? spec.board.columns : 0,
                 .rows = has_rows ? spec.board.rows : 0,
                 .engine = "search",
                 .pieces_move = game.structure().pieces_move,
                 .searches = table == nullptr || table->is_book(),
                 .hand = game.encoder().hand()};
  for (const Outcome outcome : kClasses)
    info.classes[outcome] = table == nullptr ? "0" : table->header().census.total(outcome).str();
  if (table == nullptr) return info;
  const Header& header = table->header();
  info.positions = header.census.legal().str();
  info.start = header.start;
  info.depth = header.has_depth;
  info.engine = header.engine;
  info.digest = to_hex(table->container().digest());
  info.format_version = static_cast<int>(table->container().version());
  info.bytes = table->container().bytes();
  info.searched_cells = header.searched_cells;
  info.whole = is_whole(*table);
  info.opening = header.opening;
  for (const Census::Tier& tier : header.census.tiers) {
    std::map<Outcome, std::string>& counts = info.by_stones.emplace_back();
    for (const Outcome outcome : kClasses) counts[outcome] = tier[index(outcome)].str();
  }
  return info;
}

void run_within(const SearchLimits& limits, const Resources& given,
                const std::function<void(const Resources&)>& job) {
  if (limits.seconds && !(*limits.seconds > 0)) throw InputError("a time limit must be above 0");
  watch({given.threads, given.memory, limits.stop, limits.progress}, [&](Resources resources) {
    if (!limits.seconds) return job(resources);
    const JobControl& whole = *resources.control;
    JobControl timed(whole, *limits.seconds);
    resources.control = &timed;
    try {
      job(resources);
    } catch (const Stopped&) {
      whole.check();
      throw Stopped(fmt::format("stopped by the time limit of {} s", *limits.seconds));
    }
  });
}

std::unique_ptr<const TableReader> open_file(const std::string& path, const TableOptions& options) {
  ReadOptions read;
  if (options.memory > 0) read.cache_bytes = std::min(read.cache_bytes, options.memory / 8);
  auto file = std::make_unique<const TableReader>(disk(), path, read);
  if (options.misere && !file->game().spec().misere)
    throw InputError(path + ": holds normal play; for `misere`, generate a table with it");
  return file;
}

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

struct Table::Parts {
  Parts(GamePtr rules, std::unique_ptr<const TableReader> stored, const TableOptions& options)
      : file(std::move(stored)),
        game(file ? file->game().shared_from_this() : std::move(rules)),
        // The rest is for the file's decoded chunks.
        resources{options.threads, options.memory - (file ? options.memory / 8 : 0)},
        turns_have_depth(options.depth || info.depth) {}

  /// Puts questions to the table, or else within the limits to the solver.
  template <class Questions>
  auto ask(const SearchLimits& limits, bool with_depth, const Questions& questions) const {
    if (!info.searches && (info.depth || !with_depth)) return questions(*file);
    decltype(questions(*file)) answer{};
    run_within(limits, resources, [&](const Resources& given) {
      answer = questions(SharedSolver::Client(solver, *given.control, with_depth));
    });
    return answer;
  }

  Position legal_position(std::string_view text, Side mover) const {
    Position position = notation.parse(text);
    if (!info.searches && !has_result(*file, position, mover)) file->check(position);
    if (!game->rules().legal(position))
      throw InputError("the position breaks the rules, so it has no moves: " +
                       notation.why_illegal(position));
    return position;
  }

  template <class Number>
  std::vector<Outcome> outcomes(const SearchLimits& limits, std::span<const Number> boards,
                                int threads) const {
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

  std::unique_ptr<const TableReader> file;  ///< Null for a game that is searched.
  GamePtr game;
  Notation notation{*game};
  TableInfo info = describe(file.get(), notation);
  Resources resources;
  SharedSolver solver{game, file.get(), resources};
  bool turns_have_depth;
};

suite::Source TableAccess::source(const Table& table) {
  const Table::Parts& parts = *table.parts_;
  return parts.file ? suite::Source(*parts.file) : suite::Source(*parts.game);
}

void TableAccess::run(const Table& table, const std::function<void(const Resources&)>& job) {
  run_within(table.limits_, table.parts_->resources, job);
}

const Notation& TableAccess::notation(const Table& table) { return table.parts_->notation; }

Table::Table(std::shared_ptr<const Parts> parts, SearchLimits limits)
    : parts_(std::move(parts)), limits_(std::move(limits)) {}

Table::Table(const std::filesystem::path& path, const TableOptions& options)
    : Table(std::make_shared<const Parts>(nullptr, open_file(path, options), options),
            options.limits) {}

Table Table::of_game(std::string_view game, const TableOptions& options) {
  GamePtr rules = parse_game(
      game, {.misere = options.misere, .graph_format = parse_graph_format(options.graph_format)});
  const Method method = parse_method(options.engine);
  if (method == Method::Values) throw InputError("`engine` must be auto, table or search");
  std::unique_ptr<const TableReader> stored;
  if (suite::takes_table(*rules, method)) {
    run_within(options.limits, {options.threads, options.memory}, [&](const Resources& resources) {
      stored = solve_in_memory(
          *rules, {.resources = resources, .depth = stores_depth(*rules, options.depth, false)});
    });
  }
  return {std::make_shared<const Parts>(std::move(rules), std::move(stored), options),
          options.limits};
}

Table Table::with(SearchLimits limits) const { return {parts_, std::move(limits)}; }

const TableInfo& Table::info() const { return parts_->info; }

std::optional<LongestWin> Table::longest() const {
  const std::optional<Longest> found = parts_->file ? longest_of(*parts_->file) : std::nullopt;
  if (!found) return std::nullopt;
  return LongestWin{found->depth, parts_->notation.spell(found->situation.position),
                    found->situation.mover};
}

Outcome Table::outcome(std::string_view position) const {
  const Position from = parts_->notation.parse(position);
  return parts_->ask(limits_, false, [&](const Oracle& oracle) { return oracle.outcome(from); });
}

Result Table::result(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, false,
                     [&](const Oracle& oracle) { return oracle.result(from, mover); });
}

std::optional<int> Table::depth(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, true,
                     [&](const Oracle& oracle) { return oracle.depth(from, mover); });
}

int Table::score(std::string_view position, Side mover) const {
  if (!has_scores(*parts_->game))
    throw InputError("only Connect Four in normal play has scores; ask for the depth instead");
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, true,
                     [&](const Oracle& oracle) { return score_of(oracle, from, mover).value(); });
}

Turn Table::turn(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  return parts_->ask(limits_, parts_->turns_have_depth, [&](const Oracle& oracle) {
    Turn turn{
        oracle.result(from, mover), {}, oracle.depth(from, mover), score_of(oracle, from, mover)};
    // Every move of a lost position keeps the result, so none needs a search.
    const std::vector<Move> best = turn.result == Result::Loss
                                       ? oracle.game().rules().moves(from, mover)
                                       : best_moves(oracle, from, mover);
    for (const Move& move : best) turn.best.push_back(parts_->notation.spell(from, move));
    return turn;
  });
}

std::optional<std::string> Table::toughest_move(std::string_view position, Side mover) const {
  const Position from = parts_->legal_position(position, mover);
  const std::optional<Move> move =
      parts_->ask(limits_, parts_->turns_have_depth,
                  [&](const Oracle& oracle) { return play::choose_move(oracle, from, mover); });
  return move ? std::optional(parts_->notation.spell(from, *move)) : std::nullopt;
}

Side Table::side_to_move(std::string_view position) const {
  return mover(ToMove::Auto, *parts_->game, parts_->notation.read(position));
}

std::string Table::spell(std::string_view position) const {
  return parts_->notation.spell(parts_->notation.parse(position));
}

std::string Table::draw(std::string_view position) const {
  const Position from = parts_->notation.parse(position);
  return parts_->ask(limits_, parts_->info.depth,
                     [&](const Oracle& oracle) { return draw_in_svg(oracle, from); });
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
