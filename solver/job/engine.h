#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/table/table_reader.h"
#include "solver/job/job.h"

namespace posdb {

/// What an engine is given to prove a table.
struct ProofJob {
  const TableReader& table;
  Workspace& workspace;
  std::optional<Checkpoint> resume_from;
  MemoryBudget& budget;
  JobControl& control;
  Communicator* communicator = nullptr;  ///< The ranks that it leads, if there are others.
};

/// One way to solve every position of a game into a table. An engine has no state. It is listed in
/// solver/engines.cpp, and the layout of its tables, under the same name, in
/// formats/table/layouts.cpp. What it saves in a checkpoint is its own affair.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::string_view name() const = 0;

  /// Why it cannot take a job, in words that follow "the NAME engine"; or nothing if it can.
  virtual std::optional<std::string> objection(const Game& game,
                                               const JobOptions& options) const = 0;

  /// Whether it is expected to be faster, on a job that it can take, than the engines after it in
  /// the list. The machine has no say in this.
  virtual bool suits(const Game& /*game*/, const JobOptions& /*options*/) const { return true; }

  /// Whatever decides the bytes of its table, beyond the header's game, root and depth. A job
  /// resumes only from a checkpoint that agrees in this.
  virtual Bytes identity(const Game& /*game*/, const JobOptions& /*options*/) const { return {}; }

  /// What one of its tables holds, if it has the game, root and depth that the options ask for, and
  /// still is not what they ask for.
  virtual std::optional<std::string> other_content(const TableReader& /*table*/,
                                                   const JobOptions& /*options*/) const {
    return std::nullopt;
  }

  /// `header` has the game, the root and the depth. `options.resources` are as the user gave them.
  virtual Forecast forecast(const Game& game, const Header& header, const JobOptions& options,
                            const JobControl& control) const = 0;

  /// Refuses a job that cannot fit, by `check_fit`, and solves any other. Before it throws Stopped
  /// or OutOfMemory, it saves a checkpoint. Throws Malformed if the partial table does not bear out
  /// the checkpoint. It is called inside `with_threads`.
  virtual void solve(Job& job) const = 0;

  /// Proves every result of one of its tables, and the counts in the header, or throws DamagedFile.
  /// It is called inside `with_threads`.
  virtual void prove(const ProofJob& job) const = 0;

  virtual bool proves_with_checkpoints() const = 0;
  /// Whether it can share its work among the ranks of a cluster.
  virtual bool uses_ranks() const { return false; }
};

}  // namespace posdb
