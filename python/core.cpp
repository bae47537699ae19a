// The library's calls, as they are. The package around this module makes them Python's own.

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <tuple>

#include "formats/text/units.h"
#include "posdb/posdb.h"

namespace py = pybind11;

namespace posdb {
namespace {

using Unlocked = py::call_guard<py::gil_scoped_release>;

template <class Number>
using Array = py::array_t<Number, py::array::c_style>;

/// The job runs without the GIL, and its progress is where Ctrl-C is noticed.
RunOptions run_options(int threads, std::size_t memory, const py::object& progress) {
  return {.threads = threads, .memory = memory, .progress = [&progress](const Progress& now) {
            const py::gil_scoped_acquire lock;
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!progress.is_none()) progress(now.phase, now.share);
          }};
}

template <class Item, class Number>
std::span<const Item> items_of(const Array<Number>& array) {
  static_assert(sizeof(Item) == sizeof(Number));
  return {reinterpret_cast<const Item*>(array.data()), static_cast<std::size_t>(array.size())};
}

template <class Number>
py::bytes outcomes(const Table& table, const Array<Number>& boards, int threads) {
  std::vector<Outcome> found;
  {
    const py::gil_scoped_release unlocked;
    found = table.outcomes(items_of<Number>(boards), threads);
  }
  return {reinterpret_cast<const char*>(found.data()), found.size()};
}

py::bytes right_moves(const Table& table, const Array<std::int8_t>& boards) {
  const std::vector<Side> sides = table.sides_to_move(items_of<std::int8_t>(boards));
  return {reinterpret_cast<const char*>(sides.data()), sides.size()};
}

constexpr char kNoMove = 2;

py::bytes move_results(const Table& table, const Array<std::int8_t>& boards,
                       const Array<bool>& right_moves, int threads) {
  std::string codes;
  {
    const py::gil_scoped_release unlocked;
    const auto found =
        table.move_results(items_of<std::int8_t>(boards), items_of<Side>(right_moves), threads);
    codes.resize(found.size());
    std::ranges::transform(found, codes.begin(), [](auto result) {
      return static_cast<char>(result.value_or(Result{kNoMove}));
    });
  }
  return codes;
}

py::dict info(const Table& table) {
  using namespace py::literals;
  const TableInfo& info = table.info();
  const auto count = [](const std::string& decimal) { return py::int_(py::str(decimal)); };
  const py::dict classes;
  for (const auto& [outcome, decimal] : info.classes)
    classes[py::str(name(outcome))] = count(decimal);
  return py::dict("game"_a = info.game, "misere"_a = info.misere,
                  "positions"_a = count(info.positions), "classes"_a = classes,
                  "start"_a = name(info.start), "from"_a = info.from, "depth"_a = info.depth,
                  "names"_a = info.names, "columns"_a = info.columns, "rows"_a = info.rows,
                  "engine"_a = info.engine, "digest"_a = info.digest,
                  "searched_cells"_a = info.searched_cells,
                  "format_version"_a = info.format_version, "bytes"_a = info.bytes);
}

void define_errors(py::module_& module) {
  py::register_exception<DamagedFile>(module, "DamagedFile", PyExc_OSError);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    // A message may quote a path, which need not be UTF-8.
    const auto text = [](const Error& error) {
      return py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(error.what()));
    };
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      PyErr_SetObject(PyExc_ValueError, text(error).ptr());
    } catch (const OutOfMemory& error) {
      PyErr_SetString(PyExc_MemoryError, error.what());
    } catch (const FileError& error) {
      // OSError picks its subclass by the number.
      const py::object arguments =
          error.code == 0 ? text(error) : py::make_tuple(error.code, text(error));
      PyErr_SetObject(PyExc_OSError, arguments.ptr());
    }
  });
}

void define_table(py::module_& module) {
  const auto turn = [](const Table& table, std::string_view position, bool right) {
    const Turn found = table.turn(position, right ? Side::Right : Side::Left);
    return std::tuple(name(found.result), found.best, found.depth);
  };
  py::class_<Table>(module, "Table")
      .def(py::init<std::string>())
      .def("info", info)
      .def(
          "outcome",
          [](const Table& table, std::string_view position) {
            return name(table.outcome(position));
          },
          Unlocked())
      .def("turn", turn, Unlocked())
      .def("spell", &Table::spell)
      .def("draw", &Table::draw, Unlocked())
      .def("outcomes", outcomes<std::int8_t>)
      .def("outcomes_of_heaps", outcomes<std::int32_t>)
      .def("right_moves", right_moves)
      .def("move_results", move_results);
}

void define_jobs(py::module_& module) {
  module.def(
      "generate",
      [](std::string_view game, const std::string& path, bool misere,
         const std::optional<std::string>& from, bool depth, const std::string& engine,
         const std::string& graph_format, bool force, bool skip_existing, bool restart,
         const std::string& work_dir, bool full, int threads, std::size_t memory,
         const py::object& progress) {
        generate(game, path,
                 {misere, from, depth, engine, graph_format, force, skip_existing, restart,
                  work_dir, run_options(threads, memory, progress), full});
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
  module.def("parse_bytes", parse_bytes);
}

}  // namespace
}  // namespace posdb

PYBIND11_MODULE(_core, module) {
  posdb::define_errors(module);
  posdb::define_table(module);
  posdb::define_jobs(module);
  module.attr("NO_MOVE") = int{posdb::kNoMove};
}
