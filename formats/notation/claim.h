#pragma once

#include "formats/notation/notation.h"

namespace posdb {

/// What another solver says of a position.
struct Claim {
  std::optional<Side> mover;
  std::optional<Outcome> outcome;
  std::optional<Result> result;    ///< For the mover.
  std::vector<std::string> moves;  ///< Each is said to be best.
  std::optional<double> seconds;

  bool empty() const { return !outcome && !result && moves.empty(); }
};

/// Words that tell their own meaning, such as "left", "win", "N" and "c3". Throws InputError.
Claim read_claim(const Notation& notation, const std::vector<std::string>& fields);

/// Reads the lines of a file of answers: TSV, CSV or JSON Lines. A header names the columns;
/// without one, the position comes first.
class ClaimList {
 public:
  explicit ClaimList(const Notation& notation) : notation_(notation) {}

  struct Row {
    Position position;
    std::vector<std::string> columns;  ///< The names of `fields`, if they are known.
    std::vector<std::string> fields;
  };

  /// Nothing if the line is not meant to hold a row. Throws InputError if it has no position.
  std::optional<Row> read(std::string_view line);

  /// Throws InputError.
  Claim claim(const Row& row) const;

 private:
  const Notation& notation_;
  std::vector<std::string> columns_;
  char separator_ = ' ';
};

}  // namespace posdb
