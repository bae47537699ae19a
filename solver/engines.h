#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "solver/job/engine.h"

namespace posdb {

/// Every engine, in the order in which they are offered a job.
std::span<const Engine* const> engines();

/// Throws InputError.
const Engine& engine_named(std::string_view name);

/// An engine's name, or nothing for "auto". Throws InputError.
std::optional<std::string> parse_engine(std::string_view text);

/// The engine that the options name. If they name none, the first that can take the job and suits
/// it, or else the first that can take it. Throws InputError, with the engines' objections.
const Engine& choose_engine(const Game& game, const JobOptions& options = {});

}  // namespace posdb
