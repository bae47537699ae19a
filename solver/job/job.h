#pragma once

#include "formats/table/container.h"
#include "formats/table/header.h"
#include "generator/game/game.h"
#include "posdb/error.h"
#include "solver/checkpoint/workspace.h"
#include "solver/job/forecast.h"
#include "solver/job/options.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb {

/// What an engine is given, inside `with_threads`. It appends the data chunks to `table`, and fills
/// in the header's start, census and layout.
struct Job {
  const Game& game;
  const JobOptions& options;
  Header& header;
  ContainerWriter& table;
  Workspace& workspace;
  std::optional<Checkpoint> resume_from;
  MemoryBudget& budget;
  JobControl& control;
  Room room;
};

/// The checkpoint to go on from, of which `notify` is told. To `restart` discards it.
inline std::optional<Checkpoint> load_or_restart(
    Workspace& workspace, bool restart, const std::function<void(const std::string&)>& notify) {
  if (restart) workspace.discard();
  std::optional<Checkpoint> checkpoint = workspace.load();
  if (checkpoint) notify("resuming from " + workspace.checkpoint_path());
  return checkpoint;
}

/// Runs `work`, and calls `save` if it is stopped or runs out of memory.
inline void save_on_interruption(Workspace& workspace, const std::function<void()>& save,
                                 const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (dynamic_cast<const Stopped*>(&error) == nullptr &&
        dynamic_cast<const OutOfMemory*>(&error) == nullptr)
      throw;
    save();
    workspace.wait();
    throw;
  }
}

/// Runs `work`; and if that fails and leaves a sound checkpoint, tells `left` where.
inline void report_checkpoint_on_failure(const Workspace& workspace,
                                         const std::function<void(const std::string&)>& left,
                                         const std::function<void()>& work) {
  try {
    work();
  } catch (const DamagedFile&) {
    throw;
  } catch (...) {
    if (workspace.has_checkpoint()) left(workspace.checkpoint_path());
    throw;
  }
}

/// Calls `advance` until `done`, and `save` in between whenever a checkpoint is due, or the job is
/// cut short.
inline void run_with_checkpoints(Workspace& workspace, const std::function<bool()>& done,
                                 const std::function<void()>& advance,
                                 const std::function<void()>& save) {
  save_on_interruption(workspace, save, [&] {
    while (!done()) {
      advance();
      if (workspace.due()) save();
    }
  });
}

}  // namespace posdb
