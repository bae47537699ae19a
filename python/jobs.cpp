// The calls that need no table: generate, forecast, solve, and those on values.

#include <tuple>

#include "formats/text/units.h"
#include "python/bindings.h"

namespace posdb {
namespace {

/// The job runs without the GIL, and its progress is where Ctrl-C is noticed.
RunOptions run_options(int threads, std::size_t memory, const py::object& progress) {
  return {.threads = threads, .memory = memory, .progress = [&progress](const Progress& now) {
            notice_signals(now);
            const py::gil_scoped_acquire lock;
            if (!progress.is_none()) progress(now.phase, now.share);
          }};
}

}  // namespace

void define_jobs(py::module_& module) {
  module.def(
      "generate",
      [](std::string_view game, const std::string& path, bool misere,
         const std::optional<std::string>& from, bool depth, const std::string& engine,
         const std::string& graph_format, bool force, bool skip_existing, bool restart,
         const std::string& work_dir, bool full, bool no_depth, std::optional<int> opening,
         int threads, std::size_t memory, const py::object& progress) {
        generate(game, path,
                 {misere, from, depth, engine, graph_format, force, skip_existing, restart,
                  work_dir, run_options(threads, memory, progress), full, no_depth, opening});
      },
      Unlocked());
  module.def(
      "forecast",
      [](std::string_view game, const std::string& path, bool misere,
         const std::optional<std::string>& from, bool depth, const std::string& engine,
         const std::string& graph_format, const std::string& work_dir, bool full, bool no_depth,
         std::optional<int> opening, int threads, std::size_t memory, const py::object& progress) {
        const GenerateForecast needs = forecast(game, path,
                                                {.misere = misere,
                                                 .from = from,
                                                 .depth = depth,
                                                 .engine = engine,
                                                 .graph_format = graph_format,
                                                 .work_dir = work_dir,
                                                 .run = run_options(threads, memory, progress),
                                                 .full = full,
                                                 .no_depth = no_depth,
                                                 .opening = opening});
        return std::tuple(needs.engine, needs.memory_bytes, needs.memory_range, needs.disk_bytes,
                          needs.disk_range, needs.seconds, needs.fits);
      },
      Unlocked());
  module.def(
      "solve",
      [](std::string_view game, const std::optional<std::string>& position, bool misere,
         const std::string& engine, int threads, std::size_t memory, const py::object& progress) {
        return name(
            solve(game, position, {misere, run_options(threads, memory, progress), engine}));
      },
      Unlocked());
  module.def(
      "evaluate",
      [](std::string_view expression, std::size_t memory, const py::object& progress) {
        return Value(expression, run_options(0, memory, progress)).str();
      },
      Unlocked());
  module.def(
      "outcome_of_value", [](std::string_view text) { return name(Value(text).outcome()); },
      Unlocked());
  module.def(
      "atomic_weight_of_value",
      [](std::string_view text) {
        const std::optional<Value> weight = Value(text).atomic_weight();
        return weight ? std::optional(weight->str()) : std::nullopt;
      },
      Unlocked());
  module.def("parse_bytes", parse_bytes);
}

}  // namespace posdb
