#pragma once

#include <functional>
#include <memory>

#include "formats/table/dense_layout.h"
#include "generator/encoding/census.h"
#include "solver/dense/tier_rows.h"

namespace posdb::dense {

/// Solves the tiers of a schedule in turn, and hands over the chunks of their table. A tier takes
/// three steps: its rows get their scores from the endings and the exits; rounds follow the moves
/// within it, if there are any; and it is counted and encoded.
class Retrograde {
 public:
  /// What it needs of its job.
  struct Host {
    MemoryBudget& budget;
    JobControl& control;
    /// A new file, which goes when it is closed.
    std::function<std::unique_ptr<File>()> spill_file;
    /// Takes a chunk on any thread, and gives a last step, which is run in the order of the chunks.
    std::function<std::function<void()>(std::size_t chunk, ChunkContent content)> take;
    /// Called now and then, where the state may be saved. So it may after any exception.
    std::function<void()> pause;
  };

  enum class Phase : std::uint8_t { Starting, Rounds, Encoding };

  /// With the open sections, all that it takes to go on.
  struct Progress {
    std::size_t tier = 0;
    Phase phase = Phase::Starting;
    std::size_t done = 0;  ///< The phase's rows, rounds or chunks.
    std::size_t chunks = 0;
    int longest = 0;  ///< With depths, the greatest length in those chunks.
    std::size_t deepest_chunk = 0;
    Census census;
    std::vector<DenseShape::Section> described;
  };

  /// The schedule must outlive it.
  Retrograde(const Schedule& schedule, Host host, const Kernel& kernel);

  void run();

  Progress& progress() { return progress_; }
  const Sections& sections() const { return sections_; }
  /// Opens a section with no scores yet, as it would be in the present progress.
  Section& open(std::size_t number, int longest_exit, int longest);

 private:
  const Schedule::Tier& tier() const { return schedule_.tiers()[progress_.tier]; }
  std::size_t most_planes() const;
  void open_tier();
  void start_rows(TierRows& rows);
  void take_rounds(TierRows& rows);
  void encode();
  void close_sections(bool keeps_own);
  void make_room(std::size_t bytes);
  void report(double share_of_tier) const;

  const Schedule& schedule_;
  Host host_;
  Kernel kernel_;
  Progress progress_;
  Sections sections_;
  std::vector<double> work_before_ = {0};  ///< For each tier.
};

}  // namespace posdb::dense
