#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "posdb/posdb.h"

// The parts of the module posdb._core. The package around it makes their calls Python's own.

namespace posdb {

namespace py = pybind11;

using Unlocked = py::call_guard<py::gil_scoped_release>;

/// As a callback for progress, it lets Ctrl-C stop a job that runs without the GIL.
inline void notice_signals(const Progress& /*now*/) {
  const py::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void define_table(py::class_<Table>& table_class);
void define_boards(py::module_& module, py::class_<Table>& table_class);
void define_suites(py::class_<Table>& table_class);
void define_jobs(py::module_& module);

}  // namespace posdb
