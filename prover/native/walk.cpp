// The compiled local search as a Python module. `_walk.pyi` describes the functions.
#include "python.hpp"

#include "walk.hpp"

namespace {

std::vector<int> indices_in(PyObject *tuple) {
  std::vector<int> indices(size_of(tuple));
  for (std::size_t each = 0; each < indices.size(); each++)
    indices[each] = static_cast<int>(signed_number(item(tuple, each)));
  return indices;
}

PyObject *start(PyObject *arguments) {
  return capsule_of(std::make_unique<Walk>(indices_in(item(arguments, 0)), signed_number(item(arguments, 1))));
}

PyObject *add_row(PyObject *arguments) {
  const std::vector<int> options = indices_in(item(arguments, 3));
  std::vector<Walk::Term> terms(options.size());
  for (std::size_t each = 0; each < terms.size(); each++)
    terms[each] = {options[each], signed_number(item(item(arguments, 4), each))};
  Walk &walk = held_by<Walk>(item(arguments, 0));
  walk.add_row(signed_number(item(arguments, 1)), signed_number(item(arguments, 2)), std::move(terms));
  Py_RETURN_NONE;
}

PyObject *take(PyObject *arguments) {
  for (const int option : indices_in(item(arguments, 1))) held_by<Walk>(item(arguments, 0)).take(option);
  Py_RETURN_NONE;
}

PyObject *descend_from(PyObject *arguments) {
  held_by<Walk>(item(arguments, 0)).descend_from(signed_number(item(arguments, 1)));
  Py_RETURN_NONE;
}

PyObject *run(PyObject *arguments) {
  Walk &walk = held_by<Walk>(item(arguments, 0));
  if (!walk.run(signed_number(item(arguments, 1)))) Py_RETURN_NONE;
  return list_of(walk.solution, PyLong_FromLong);
}

PyMethodDef functions[] = {
    {"start", guarded<start>, METH_VARARGS, nullptr}, {"add_row", guarded<add_row>, METH_VARARGS, nullptr},
    {"take", guarded<take>, METH_VARARGS, nullptr},   {"descend_from", guarded<descend_from>, METH_VARARGS, nullptr},
    {"run", guarded<run>, METH_VARARGS, nullptr},     {nullptr, nullptr, 0, nullptr},
};

PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_walk", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__walk() { return PyModule_Create(&definition); }
