#pragma once

#include <deque>
#include <set>

#include "formats/notation/claim.h"
#include "formats/report/answer.h"
#include "tools/judge/contestant.h"
#include "tools/judge/games_report.h"
#include "tools/judge/scorecard.h"

namespace posdb::judge {

struct TrialOptions {
  std::vector<std::string> solvers;      ///< The commands of those that speak the line protocol.
  std::vector<std::string> gtp_engines;  ///< And of those that speak GTP.
  Terms terms;
  double check_limit = 0;       ///< In seconds, for each search that checks an answer.
  ToMove usual = ToMove::Auto;  ///< For a line of a file that names no mover.
  bool weak = false;            ///< Whether a bare score counts for its sign alone.
  std::string advice_on_signs;  ///< Added to a fault that `weak` would have excused.
  std::function<void(const Json&)> take_row;  ///< If it is set, it gets a row for each answer.
};

/// One run of the judge, in which every solver gets each question in turn, so that a slow spell
/// hits them alike. To be used inside `with_threads`.
class Trial {
 public:
  /// What it takes by reference must outlive it.
  Trial(const Notation& notation, suite::Source source, const Registry& registry,
        TrialOptions options, MemoryBudget& budget, JobControl& control);

  // To score answers, call one of these three, and then `finish`.

  /// For a trial without solvers. `complain` is told of each line that cannot be read.
  void mark_file(LineReader& in, const std::string& name,
                 const std::function<void(std::string_view)>& complain);
  void ask_suite(LineReader& in);
  suite::Shortfall ask_selection(const suite::Selection& selection);
  /// Throws InputError if there was no position.
  std::vector<Scorecard> finish();

  /// The won and drawn positions of a suite. Throws InputError if there is none.
  std::vector<Question> suite_openings(LineReader& in) const;
  /// As `draw_openings` chooses them.
  std::vector<Question> drawn_openings(const suite::Selection& selection,
                                       std::uint64_t games) const;
  /// If there are fewer openings than games, it goes round them again.
  std::vector<GamesCard> play(std::span<const Question> openings, std::uint64_t games);

 private:
  struct Marked {
    std::size_t card;
    Question question;
    Assessment assessment;
  };

  bool sends_moves() const { return options_.terms.send == Send::Moves; }
  template <class Kind>
  void enter(const std::vector<std::string>& commands);
  std::vector<Question> suite_questions(LineReader& in) const;
  Question question_about(const Example& example) const;
  void ask(Question question);
  void assess_row(const ClaimList& list, const ClaimList::Row& row);
  /// A bare 1 may be a score or just a sign. It is a score if that solver ever gives one beyond 1,
  /// so until then, it waits to be recorded.
  void record(Marked marked);
  void record_first();

  const Notation& notation_;
  suite::Source source_;
  TrialOptions options_;
  MemoryBudget& budget_;
  JobControl& control_;
  Truth truth_;
  Referee referee_;
  GameSetting game_;
  std::vector<std::unique_ptr<Contestant>> contestants_;
  std::vector<Scorecard> cards_;
  std::deque<Marked> waiting_;
  std::set<std::size_t> gives_scores_;  ///< The cards whose bare scores are more than signs.
};

}  // namespace posdb::judge
