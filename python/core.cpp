// The module posdb._core, and the exceptions that it raises.

#include "python/bindings.h"

namespace posdb {
namespace {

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
    } catch (const Stopped& error) {
      PyErr_SetString(PyExc_TimeoutError, error.what());
    } catch (const FileError& error) {
      // OSError picks its subclass by the number.
      const py::object arguments =
          error.code == 0 ? text(error) : py::make_tuple(error.code, text(error));
      PyErr_SetObject(PyExc_OSError, arguments.ptr());
    }
  });
}

}  // namespace
}  // namespace posdb

PYBIND11_MODULE(_core, module) {
  posdb::define_errors(module);
  pybind11::class_<posdb::Table> table_class(module, "Table");
  posdb::define_table(table_class);
  posdb::define_boards(module, table_class);
  posdb::define_suites(table_class);
  posdb::define_jobs(module);
}
