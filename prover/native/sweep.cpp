// The compiled sweep as a Python module. It reads the steps of checker/sweep_plan.py, and tests every position in them
// before it uses it. `_sweep.pyi` describes the functions.
#include "python.hpp"

#include <memory>
#include <stdexcept>

#include "tables.hpp"

namespace {

constexpr Word LARGEST = (Word{1} << 62) - 1;  // so that three numbers add up without overflow
constexpr std::size_t MOST_CHOICES = 1 << 20;

void require(bool condition) {
  if (!condition) throw std::invalid_argument("the compiled sweep was given a plan that it cannot take");
}

// Reading a plan

Word number(PyObject *integer, Word end = LARGEST + 1) {
  const Word value = PyLong_AsUnsignedLongLong(integer);
  if (PyErr_Occurred()) throw PythonError();
  require(value < end);
  return value;
}

template <typename T, typename Read> std::vector<T> each_of(PyObject *tuple, Read read) {
  const Py_ssize_t size = size_of(tuple);
  std::vector<T> items;
  for (Py_ssize_t position = 0; position < size; position++) items.push_back(read(item(tuple, position)));
  return items;
}

template <typename T> std::vector<T> numbers(PyObject *tuple, Word end = LARGEST + 1) {
  return each_of<T>(tuple, [end](PyObject *integer) { return static_cast<T>(number(integer, end)); });
}

class Sweep {
public:
  Sweep(int kind, std::size_t bits, std::vector<std::size_t> slots, std::size_t limit)
      : budget_{limit, 0}, bits_(bits), slots_(std::move(slots)), successors_(budget_) {
    std::vector<Frontier> frontiers;
    for (std::size_t each : slots_) frontiers.emplace_back(each, bits);
    const std::size_t words = std::max<std::size_t>((bits + 63) / 64, 1);
    switch (words) {
      case 1: states_.reset(new StatesOf<1>(words, std::move(frontiers), budget_)); break;
      case 2: states_.reset(new StatesOf<2>(words, std::move(frontiers), budget_)); break;
      case 3: states_.reset(new StatesOf<3>(words, std::move(frontiers), budget_)); break;
      case 4: states_.reset(new StatesOf<4>(words, std::move(frontiers), budget_)); break;
      default: states_.reset(new StatesOf<0>(words, std::move(frontiers), budget_));
    }
    switch (kind) {
      case 0: table_.reset(new Counting(budget_)); break;
      case 1: table_.reset(new Minimising(budget_)); break;
      default: table_.reset(new Tracing(budget_));
    }
  }

  Step read_step(PyObject *tuple) {
    Step step;
    step.choices = number(item(tuple, 0), MOST_CHOICES);
    step.is_helper = number(item(tuple, 1), 2) == 1;
    step.costs = numbers<Word>(item(tuple, 2));
    step.terms = each_of<Term>(item(tuple, 3), [&](PyObject *term) { return read_term(term, step.choices); });
    step.links = each_of<Link>(item(tuple, 4), [&](PyObject *link) { return read_link(link); });
    require(step.costs.size() == step.choices);
    dearest_ += step.choices == 0 ? 0 : *std::max_element(step.costs.begin(), step.costs.end());
    require(dearest_ <= LARGEST);
    return step;
  }

  // A step that fails half way leaves the tables unusable.
  void take(const Step &step) {
    require(is_whole_);
    is_whole_ = false;
    const std::size_t before = states_->size();
    states_->advance(step, successors_);
    table_->take(step, successors_, before, states_->size());
    is_whole_ = true;
  }

  std::size_t states() const { return states_->size(); }

  const Table &table() const {
    require(is_whole_);
    return *table_;
  }

private:
  Term read_term(PyObject *tuple, std::size_t choices) const {
    Term term;
    term.shift = number(item(tuple, 0), bits_);
    term.bits = number(item(tuple, 1), 63);
    term.weights = numbers<Word>(item(tuple, 2));
    term.least = number(item(tuple, 3));
    term.most = number(item(tuple, 4));
    term.rest = number(item(tuple, 5));
    require(term.shift + term.bits <= bits_ && term.weights.size() == choices);
    return term;
  }

  Link read_link(PyObject *tuple) const {
    Link link;
    link.frontier = number(item(tuple, 0), slots_.size());
    link.choice = number(item(tuple, 1));
    link.slot = number(item(tuple, 2), slots_[link.frontier]);
    link.until = number(item(tuple, 3));
    link.neighbours = numbers<std::size_t>(item(tuple, 4), slots_[link.frontier]);
    link.leaving = numbers<std::size_t>(item(tuple, 5), slots_[link.frontier]);
    link.is_last = number(item(tuple, 6), 2) == 1;
    return link;
  }

  Budget budget_;  // first, since the rest give their memory back to it
  std::size_t bits_;
  std::vector<std::size_t> slots_;
  Array<Number> successors_;
  std::unique_ptr<States> states_;
  std::unique_ptr<Table> table_;
  Word dearest_ = 0;
  bool is_whole_ = true;
};

// The module

PyObject *as_list(const std::vector<Word> &words) { return list_of(words, PyLong_FromUnsignedLongLong); }

PyObject *start(PyObject *arguments) {
  const int kind = static_cast<int>(number(item(arguments, 0), 3));
  const std::size_t bits = number(item(arguments, 1), UINT32_MAX), limit = number(item(arguments, 3));
  return capsule_of(std::make_unique<Sweep>(kind, bits, numbers<std::size_t>(item(arguments, 2), MOST_ENTRIES), limit));
}

PyObject *take(PyObject *arguments) {
  Sweep &sweep = held_by<Sweep>(item(arguments, 0));
  sweep.take(sweep.read_step(item(arguments, 1)));
  return PyLong_FromSize_t(sweep.states());
}

PyObject *result(PyObject *arguments) { return as_list(held_by<Sweep>(item(arguments, 0)).table().result()); }

PyObject *witness(PyObject *arguments) { return as_list(held_by<Sweep>(item(arguments, 0)).table().witness()); }

PyObject *over_the_limit;

template <PyObject *(*function)(PyObject *)> PyObject *within_the_limit(PyObject *arguments) {
  try {
    return function(arguments);
  } catch (const OverTheLimit &) {
    PyErr_SetNone(over_the_limit);
    return nullptr;
  }
}

PyMethodDef functions[] = {
    {"start", guarded<within_the_limit<start>>, METH_VARARGS, nullptr},
    {"take", guarded<within_the_limit<take>>, METH_VARARGS, nullptr},
    {"result", guarded<within_the_limit<result>>, METH_VARARGS, nullptr},
    {"witness", guarded<within_the_limit<witness>>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_sweep", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__sweep() {
  PyObject *module = PyModule_Create(&definition);
  if (module == nullptr) return nullptr;
  over_the_limit = PyErr_NewException("_sweep.OverTheLimit", nullptr, nullptr);
  if (PyModule_AddObjectRef(module, "OverTheLimit", over_the_limit) < 0) Py_CLEAR(module);
  return module;
}
