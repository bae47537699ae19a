#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "generator/rules/oracle.h"
#include "solver/runtime/resources.h"
#include "solver/search/searcher.h"

namespace posdb {

/// The three ways to a result.
enum class Method : std::uint8_t { Auto, Table, Values, Search };

/// "auto", "table", "values" or "search". Throws InputError.
Method parse_method(std::string_view text);

/// Answers for any position of a game, with no file: from a table that it makes in memory, from
/// values, or by search. Answers may throw Stopped or OutOfMemory. Not thread-safe.
class Solver final : public Oracle {
 public:
  struct Options {
    Method method = Method::Auto;
    bool depth = false;
    bool whole_game =
        false;  ///< Whether play will go on from the position, so that a table pays sooner.
    /// How long a search may go on after each `prepare`. Then `suggest` guesses, and the rest
    /// throw.
    std::optional<double> seconds;
    Resources resources;
  };

  /// Throws InputError if depths are asked of a method that has none.
  Solver(GamePtr game, Options options);

  /// Says that questions will be about this position and what follows it. It makes any table now.
  void prepare(const Position& root);
  Options& options() { return options_; }

  const Game& game() const override { return *game_; }
  Outcome outcome(const Position& position) const override;
  Result result(const Position& position, Side mover) const override;
  std::optional<int> depth(const Position& position, Side mover) const override;
  std::optional<Move> suggest(const Position& position, Side mover) const override;

  /// What a search that was stopped had proved.
  std::optional<Result> proved(const Position& position, Side mover) const;
  /// Those of the search since `prepare`, if the answers came from one.
  std::optional<std::uint64_t> nodes() const;

 private:
  struct Search;
  struct State;

  void begin(const Position& root) const;
  const Oracle* stored(const Position& position) const;
  template <class Answer>
  Answer ask(const Position& position, const std::function<Answer(const Oracle&)>& of_oracle,
             const std::function<std::optional<Answer>(search::Searcher&, const search::Effort&)>&
                 by_search) const;

  GamePtr game_;
  Options options_;
  std::shared_ptr<State> state_;
};

}  // namespace posdb
