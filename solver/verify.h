#pragma once

#include <cstdint>

#include "formats/table/table_reader.h"
#include "solver/checkpoint/workspace.h"
#include "solver/runtime/communicator.h"
#include "solver/runtime/resources.h"

namespace posdb {

struct VerifyOptions {
  Resources resources;
  bool deep = false;         ///< Check every result against its options.
  std::uint64_t sample = 0;  ///< Check this many random positions by the plain rules.
  std::uint64_t seed = 1;
  Communicator* communicator = nullptr;  ///< Ranks to lead in the deep check of a frontier table.

  // A sample, and the deep check of a diagram, keep checkpoints if `work` names a folder. The rest
  // is as in JobOptions.
  Workspace::Options work;
  FileSystem* files = &disk();
  bool restart = false;
  std::function<void(const std::string&)> notify = [](const std::string& /*news*/) {};
  std::function<void(const std::string&)> left_checkpoint = [](const std::string& /*path*/) {};
};

/// Checks every byte of a table, and then what the options ask. Throws DamagedFile. Returns how
/// many positions of the sample a search confirmed too.
std::uint64_t verify(const TableReader& table, const VerifyOptions& options = {});

}  // namespace posdb
