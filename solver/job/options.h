#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generator/encoding/position.h"
#include "solver/checkpoint/workspace.h"
#include "solver/runtime/communicator.h"
#include "solver/runtime/resources.h"

namespace posdb {

struct JobOptions {
  Resources resources;
  std::optional<std::string> engine;  ///< By default, the one that suits the job best.
  std::optional<Position> from;       ///< Solve only what can follow this.
  std::optional<int> opening;         ///< Make a book of so many moves.
  bool depth = false;                 ///< Also store the moves to the end.
  bool full = false;                  ///< Keep every tier of a frontier table.
  std::optional<int> searched_cells;  ///< In place of the game's own cut, for tests.
  std::size_t kernel = 0;             ///< Of the engine's available_kernels(), for tests.
  std::uint64_t first_node = 0;       ///< Where the diagram engine starts numbering, for tests.
  bool must_fit = false;  ///< Whether to refuse at once a diagram that is not expected to fit.
  bool replace = false;   ///< Whether a file that is already at the path may go.
  bool restart = false;   ///< Whether to discard a checkpoint, and not resume it.
  Workspace::Options work;
  Communicator* communicator = nullptr;  ///< Ranks for the frontier engine to lead.
  /// Told the bytes that they sent each other for a tier.
  std::function<void(int stones, std::uint64_t bytes)> traffic = [](int /*stones*/,
                                                                    std::uint64_t /*bytes*/) {};
  /// Told news for the user, such as of a checkpoint that it finds.
  std::function<void(const std::string&)> notify = [](const std::string& /*news*/) {};
  /// Told where the checkpoint is, if the job fails or stops and leaves one.
  std::function<void(const std::string&)> left_checkpoint = [](const std::string& /*path*/) {};
};

}  // namespace posdb
