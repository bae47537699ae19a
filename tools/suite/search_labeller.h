#pragma once

#include "formats/report/example.h"
#include "tools/suite/filters.h"
#include "tools/suite/fresh_search.h"
#include "tools/suite/source.h"

namespace posdb::suite {

/// About a second's worth, for each thing that is asked of one position.
std::uint64_t usual_most_nodes(const Game& game);

/// Labels examples by a FreshSearch each, and by the source's book where that has the position.
class SearchLabeller {
 public:
  /// Its arguments must outlive it. It runs as many searches at once as fit in `room` bytes, and
  /// throws OutOfMemory if that is none.
  SearchLabeller(const Source& source, const Selection& wanted, const Columns& columns,
                 std::size_t room, const JobControl& control);

  /// Fills in the columns, and drops the examples that the filters refuse. One that passes the
  /// limit on nodes stays, and is marked as not proved. To be called inside `with_threads`.
  void label(std::vector<Example>& examples) const;
  /// Only their nodes, for examples that a table has labelled.
  void count_nodes(std::span<Example> examples) const;

 private:
  enum class Verdict : std::uint8_t { Matches, Refused, Unproved };

  void for_each(std::size_t count, const std::function<void(std::size_t)>& body) const;
  Verdict label(Example& example) const;
  Verdict add_depth_and_options(FreshSearch& search, Example& example) const;
  bool in_book(const Position& position) const;
  std::optional<Result> result(FreshSearch& search, const Position& position, Side mover,
                               std::uint64_t most_nodes) const;
  // These return whether they proved it.
  bool add_options(FreshSearch& search, Example& example) const;
  bool add_depth(FreshSearch& search, Example& example) const;
  bool add_class(FreshSearch& search, Example& example, std::uint64_t most_nodes) const;

  const Game& game_;
  const TableReader* book_;
  const Selection& wanted_;
  const Columns& columns_;
  std::uint64_t most_nodes_;
  std::size_t most_at_once_;
  const JobControl& control_;
};

}  // namespace posdb::suite
