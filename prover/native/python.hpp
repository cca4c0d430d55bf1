// What the compiled modules have in common: taking arguments from Python, and giving it their errors.
#pragma once
#define Py_LIMITED_API 0x030B0000  // so that one build serves Python 3.11 and later
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <typeinfo>
#include <vector>

struct PythonError {};  // Python's own exception is set

inline PyObject *checked(PyObject *object) {
  if (object == nullptr) throw PythonError();
  return object;
}

// The caller keeps its tuples alive, so borrowed references will do.
inline PyObject *item(PyObject *tuple, Py_ssize_t position) { return checked(PyTuple_GetItem(tuple, position)); }

inline Py_ssize_t size_of(PyObject *tuple) {
  const Py_ssize_t size = PyTuple_Size(tuple);
  if (size < 0) throw PythonError();
  return size;
}

inline std::int64_t signed_number(PyObject *integer) {
  const std::int64_t value = PyLong_AsLongLong(integer);
  if (value == -1 && PyErr_Occurred()) throw PythonError();
  return value;
}

// No C++ exception may reach Python.
template <PyObject *(*function)(PyObject *)> PyObject *guarded(PyObject *, PyObject *arguments) {
  try {
    return function(arguments);
  } catch (const PythonError &) {
  } catch (const std::bad_alloc &) {
    PyErr_NoMemory();
  } catch (const std::exception &error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
  return nullptr;
}

// A new reference, which is given up at the end of its scope.
class Owned {
public:
  explicit Owned(PyObject *object) : object_(checked(object)) {}
  Owned(const Owned &) = delete;
  Owned &operator=(const Owned &) = delete;
  ~Owned() { Py_DECREF(object_); }

  PyObject *get() const { return object_; }

private:
  PyObject *object_;
};

// A capsule is named after the type that it holds, so that it cannot be taken for another.
template <typename T> T &held_by(PyObject *capsule) {
  void *held = PyCapsule_GetPointer(capsule, typeid(T).name());
  if (held == nullptr) throw PythonError();
  return *static_cast<T *>(held);
}

template <typename T> PyObject *capsule_of(std::unique_ptr<T> held) {
  const auto destroy = [](PyObject *own) { delete &held_by<T>(own); };
  PyObject *capsule = checked(PyCapsule_New(held.get(), typeid(T).name(), destroy));
  held.release();
  return capsule;
}

// `convert` gives a new reference for an item.
template <typename T, typename Convert> PyObject *list_of(const std::vector<T> &items, Convert convert) {
  const Owned list(PyList_New(0));
  for (const T &each : items)
    if (PyList_Append(list.get(), Owned(convert(each)).get()) < 0) throw PythonError();
  return Py_NewRef(list.get());
}
