#pragma once

#include <cstdlib>

#include "formats/notation/list_reader.h"

namespace posdb {

/// What is said of one side moving first.
struct TurnClaim {
  std::optional<Result> result;
  std::vector<std::string> moves;  ///< Each is said to be best.
  std::optional<int> depth;
  std::vector<std::pair<std::string, int>> depths;  ///< Of moves, if they are played.
  std::optional<int> score;                         ///< In Connect Four.
  std::vector<std::pair<std::string, int>> scores;  ///< Of moves, which need not be best.

  bool empty() const { return !result && moves.empty() && !depth && !score && scores.empty(); }
};

/// What another solver, or a suite, says of a position.
struct Claim {
  std::optional<Side> mover;
  std::optional<Outcome> outcome;
  TurnClaim own;                   ///< Of the mover.
  std::array<TurnClaim, 2> turns;  ///< Of Left and of Right.
  std::vector<std::string> line;   ///< Of best play.
  std::string difficulty;
  bool unknown = false;  ///< Whether it says that it does not know.
  std::optional<double> seconds;
  std::optional<std::uint64_t> nodes;
  /// Whether the scores of `own` came as plain numbers, which a weak solver gives for their signs.
  bool score_is_bare = false;

  bool has_more_than_a_sign() const { return score_is_bare && std::abs(own.score.value_or(0)) > 1; }
  bool empty() const {
    return !outcome && own.empty() && turns[0].empty() && turns[1].empty() && line.empty();
  }
};

/// Words that tell their own meaning, such as "left", "win", "N", "c3" and "depth=5"; and the
/// fields that `query` writes. Throws InputError.
Claim read_claim(const Notation& notation, const std::vector<std::string>& fields);

/// What a Connect Four solver in the manner of Pons's prints: a score, and perhaps its nodes and
/// its time; or a score for each column. Nothing if the fields are not all whole numbers.
std::optional<Claim> read_scores(const Notation& notation, const std::vector<std::string>& fields);

/// Reads the lines of a file of answers: TSV, CSV or JSON Lines. A header names the columns;
/// without one, the position comes first.
class ClaimList : public ListReader {
 public:
  /// They differ only without a header: after a position in answers come moves, while in a suite
  /// they are part of it.
  enum class Kind : std::uint8_t { Answers, Suite };

  ClaimList(const Notation& notation, LineReader& in, Kind kind = Kind::Answers)
      : ListReader(notation, in), kind_(kind) {}

  struct Row : ParsedPosition {
    std::vector<std::string> columns;  ///< The names of `fields`, if they are known.
    std::vector<std::string> fields;
  };

  /// The row that `next` gave; nothing if it is a header or a comment. Throws InputError if it has
  /// no position.
  std::optional<Row> read();

  /// Throws InputError.
  Claim claim(const Row& row) const;

 private:
  void gather_position(Row& row, char separator) const;
  void take_history(Row& row) const;

  Kind kind_;
  std::vector<std::string> columns_;
};

}  // namespace posdb
