#pragma once

#include "generator/compiler/compiled_condition.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// One side's captures, on bitboards.
template <class Boards>
class CompiledCapture {
 public:
  using Sites = typename Boards::Sites;

  /// The neighbours must outlive it.
  CompiledCapture(const rule_file::RuleFile& file, Side side, const Neighbours<Sites>& neighbours)
      : theirs_(just(stone(opponent(side)))), board_(neighbours.board()) {
    const auto& [after, spares] = file.captures[index(side)];
    for (int site = 0; site < file.graph.size(); ++site) {
      after_.emplace_back(rule_file::some_term(rule_file::terms_through(after.terms, site)),
                          neighbours);
      spares_.emplace_back(rule_file::some_term(rule_file::terms_through(spares.terms, site)),
                           neighbours);
    }
  }

  /// Whether a move that has put a stone on `arrival` goes on with a capture.
  bool follows(const Boards& next, int arrival) const {
    return after_[arrival].holds(next) && next.sites_in(theirs_).intersects(board_);
  }

  /// The stones that it may take, by the position before the move.
  Sites victims(const Boards& boards) const {
    const Sites all = boards.sites_in(theirs_) & board_;
    Sites exposed;
    for (const int site : all) {
      if (!spares_[site].holds(boards)) exposed.insert(site);
    }
    return exposed.empty() ? all : exposed;
  }

 private:
  States theirs_;
  Sites board_;
  // For each site, the terms that have it.
  std::vector<CompiledCondition<Boards>> after_;
  std::vector<CompiledCondition<Boards>> spares_;
};

}  // namespace posdb::compiler
