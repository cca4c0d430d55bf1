// The compiled trimming and replay of proofs as a Python module. `_proofs.pyi` describes the functions.
#include "python.hpp"

#include "replay.hpp"
#include "trim.hpp"

namespace {

PyObject *accepts(PyObject *arguments) {
  try {
    Replay replay(signed_number(item(arguments, 0)));
    PyObject *formula = item(arguments, 1);
    Replay::Clause clause;
    for (Py_ssize_t position = 0, clauses = size_of(formula); position < clauses; position++) {
      PyObject *literals = item(formula, position);
      clause.resize(size_of(literals));
      for (std::size_t each = 0; each < clause.size(); each++)
        clause[each] = replay.code_of(signed_number(item(literals, each)));
      replay.add(clause);
    }
    Reader lrat(item(arguments, 2)), drat(item(arguments, 3));
    replay.run(lrat, drat);
  } catch (const Declined &) {
    Py_RETURN_FALSE;
  }
  Py_RETURN_TRUE;
}

PyObject *start(PyObject *) { return capsule_of(std::make_unique<Trim>()); }

PyObject *mark(PyObject *arguments) {
  held_by<Trim>(item(arguments, 0)).mark(text_of(item(arguments, 1)));
  Py_RETURN_NONE;
}

PyObject *core(PyObject *arguments) {
  const Trim &trim = held_by<Trim>(item(arguments, 0));
  if (!trim.has_empty_clause()) Py_RETURN_NONE;
  return list_of(trim.core(), [](const auto &each) { return Py_BuildValue("II", each.first, each.second); });
}

PyObject *write_out(PyObject *arguments) {
  PyObject *clauses = item(arguments, 1);
  std::vector<std::pair<Trim::Id, std::string>> core;
  for (Py_ssize_t position = 0, size = size_of(clauses); position < size; position++) {
    PyObject *clause = item(clauses, position);
    core.emplace_back(static_cast<Trim::Id>(signed_number(item(clause, 0))), text_of(item(clause, 1)));
  }
  Reader trace(item(arguments, 3));
  Writer lrat(item(arguments, 4)), drat(item(arguments, 5));
  held_by<Trim>(item(arguments, 0)).write(std::move(core), signed_number(item(arguments, 2)), trace, lrat, drat);
  Py_RETURN_NONE;
}

PyMethodDef functions[] = {
    {"accepts", guarded<accepts>, METH_VARARGS, nullptr}, {"start", guarded<start>, METH_VARARGS, nullptr},
    {"mark", guarded<mark>, METH_VARARGS, nullptr},       {"core", guarded<core>, METH_VARARGS, nullptr},
    {"write", guarded<write_out>, METH_VARARGS, nullptr}, {nullptr, nullptr, 0, nullptr},
};

PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_proofs", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__proofs() { return PyModule_Create(&definition); }
