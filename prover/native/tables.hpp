// What a sweep keeps for each state: the twins of `Counting` and `Minimising` in checker/sweep.py.
#pragma once

#include <deque>
#include <vector>

#include "states.hpp"

class Table {
public:
  virtual ~Table() = default;
  // `successors` has a row for each of the `before` old states, and leads to `after` new ones.
  virtual void take(const Step &step, const Array<Number> &successors, std::size_t before, std::size_t after) = 0;
  // A number as its words, the lowest first. There are none if there is no solution.
  virtual std::vector<Word> result() const = 0;
  // The choices of a cheapest solution, at each step that had several, if they were kept.
  virtual std::vector<Word> witness() const { return {}; }
};

// Numbered sets of two or more states.
class Sets {
public:
  explicit Sets(Budget &budget) : members_(budget), starts_(budget), numbering_(budget) { clear(); }

  std::size_t size() const { return numbering_.size(); }
  const Number *begin(std::size_t set) const { return members_.begin() + starts_[set]; }
  const Number *end(std::size_t set) const { return members_.begin() + starts_[set + 1]; }

  void clear() {
    members_.resize(0);
    starts_.assign(1, 0);
    numbering_.clear(0);
  }

  // The states must be in order, with no repeats.
  Number number_of(const Number *first, const Number *last) {
    numbering_.reserve(1, [this](Number set) { return hash_of(begin(set), end(set) - begin(set)); });
    const auto is_same = [&](Number set) { return std::equal(first, last, begin(set), end(set)); };
    const Number number = numbering_.number_of(hash_of(first, last - first), is_same);
    if (number + 1 == starts_.size()) {
      members_.resize(members_.size() + (last - first));
      std::copy_backward(first, last, members_.end());
      starts_.push_back(members_.size());
    }
    return number;
  }

private:
  Array<Number> members_;
  Array<std::size_t> starts_;
  Numbering numbering_;
};

// Each state has a row, for the set of that state alone, and larger sets come after those. A row holds an exact count,
// in as many words as the largest needs.
class Counting : public Table {
public:
  explicit Counting(Budget &budget)
      : ways_(budget), next_ways_(budget), targets_(budget), reached_(budget), first_(budget), second_(budget) {
    ways_.assign(1, 1);
  }

  void take(const Step &step, const Array<Number> &successors, std::size_t before, std::size_t after) override {
    const bool has_sets = step.is_helper || sets_->size() > 0;
    if (has_sets) follow_sets(step, successors, before, after);
    const Array<Number> &targets = has_sets ? targets_ : successors;
    const std::size_t rows = after + sets_->size(), alternatives = step.is_helper ? 1 : step.choices;
    std::size_t words = words_;
    if (!add_up(targets, alternatives, rows, words)) add_up(targets, alternatives, rows, ++words);
    ways_.swap(next_ways_);
    words_ = words;
  }

  std::vector<Word> result() const override {
    std::vector<Word> total(words_ + 1);
    for (std::size_t row = 0; row < rows(); row++) total[words_] += add(total.data(), ways_.row(row, words_), words_);
    return total;
  }

private:
  std::size_t rows() const { return ways_.size() / words_; }

  // Returns the carry.
  static Word add(Word *sum, const Word *added, std::size_t words) {
    Word carry = 0;
    for (std::size_t w = 0; w < words; w++) {
      const Word partial = sum[w] + added[w], total = partial + carry;
      carry = (partial < added[w]) | (total < partial);
      sum[w] = total;
    }
    return carry;
  }

  // False if the sums do not fit. With one more word they do, as each is of fewer than 2^64 numbers.
  bool add_up(const Array<Number> &targets, std::size_t alternatives, std::size_t new_rows, std::size_t new_words) {
    constexpr std::size_t AHEAD = 24;
    const std::size_t old_rows = rows(), words = words_;
    next_ways_.assign(new_rows * new_words, 0);
    for (std::size_t row = 0, i = 0; row < old_rows; row++) {
      for (std::size_t alternative = 0; alternative < alternatives; alternative++, i++) {
        if (i + AHEAD < targets.size() && targets[i + AHEAD] != DEAD)
          prefetch(next_ways_.row(targets[i + AHEAD], new_words));
        if (targets[i] == DEAD) continue;
        Word *sum = next_ways_.row(targets[i], new_words);
        if (add(sum, ways_.row(row, words), words)) {
          if (new_words == words) return false;
          sum[words]++;
        }
      }
    }
    return true;
  }

  // Says in `targets_` which new rows each old one leads to.
  void follow_sets(const Step &step, const Array<Number> &successors, std::size_t before, std::size_t after) {
    const std::size_t old_rows = rows(), alternatives = step.is_helper ? 1 : step.choices;
    const std::size_t alike = step.is_helper ? step.choices : 1;
    targets_.assign(old_rows * alternatives, DEAD);
    next_sets_->clear();
    for (std::size_t row = 0; row < old_rows; row++) {
      const Word *ways = ways_.row(row, words_);
      if (std::all_of(ways, ways + words_, [](Word word) { return word == 0; })) continue;
      const Number alone = static_cast<Number>(row);
      const Number *first = row < before ? &alone : sets_->begin(row - before);
      const Number *last = row < before ? &alone + 1 : sets_->end(row - before);
      reached_.resize((last - first) * alike);
      for (std::size_t alternative = 0; alternative < alternatives; alternative++) {
        std::size_t reached = 0;
        for (const Number *state = first; state != last; state++) {
          for (std::size_t choice = alternative; choice < alternative + alike; choice++) {
            reached_[reached] = successors[*state * step.choices + choice];
            reached += reached_[reached] != DEAD;
          }
        }
        targets_[row * alternatives + alternative] = row_of(reached_.begin(), reached_.begin() + reached, after);
      }
    }
    std::swap(sets_, next_sets_);
  }

  Number row_of(Number *first, Number *last, std::size_t states) {
    if (last - first > 1) {
      if (!std::is_sorted(first, last)) std::sort(first, last);
      last = std::unique(first, last);
    }
    if (last - first > 1) return static_cast<Number>(states + next_sets_->number_of(first, last));
    return first == last ? DEAD : *first;
  }

  std::size_t words_ = 1;
  Array<Word> ways_, next_ways_;
  Array<Number> targets_, reached_;
  Sets first_, second_;
  Sets *sets_ = &first_, *next_sets_ = &second_;
};

class Minimising : public Table {
public:
  explicit Minimising(Budget &budget) : costs_(budget), next_costs_(budget) { costs_.assign(1, 0); }

  void take(const Step &step, const Array<Number> &successors, std::size_t, std::size_t after) override {
    keep_cheapest(step, successors, after, [](Number, std::size_t, std::size_t) {});
  }

  std::vector<Word> result() const override {
    if (costs_.size() == 0) return {};
    return {costs_[cheapest()]};
  }

protected:
  std::size_t cheapest() const { return std::min_element(costs_.begin(), costs_.end()) - costs_.begin(); }

  // `improved` is told of each new state, old state and choice that is the cheapest way so far.
  template <typename Improved>
  void keep_cheapest(const Step &step, const Array<Number> &successors, std::size_t after, Improved improved) {
    next_costs_.assign(after, UINT64_MAX);
    for (std::size_t state = 0, before = costs_.size(), choices = step.choices; state < before; state++) {
      for (std::size_t choice = 0; choice < choices; choice++) {
        const Number reached = successors[state * choices + choice];
        const Word cost = costs_[state] + step.costs[choice];
        if (reached != DEAD && cost < next_costs_[reached]) {
          next_costs_[reached] = cost;
          improved(reached, state, choice);
        }
      }
    }
    costs_.swap(next_costs_);
  }

private:
  Array<Word> costs_, next_costs_;
};

// It also finds a cheapest solution, which needs no trust. Each state has a *path*: a word whose leading digit is the
// state that it came from at the last checkpoint, and whose other digits are the choices since. When the words are
// full, they are kept as a new checkpoint.
class Tracing : public Minimising {
public:
  explicit Tracing(Budget &budget) : Minimising(budget), budget_(budget), paths_(budget), next_paths_(budget) {
    paths_.assign(1, 0);
  }

  void take(const Step &step, const Array<Number> &successors, std::size_t before, std::size_t after) override {
    const Word base = std::max<Word>(step.choices, 1);
    if (bound_ > UINT64_MAX / base) {
      checkpoints_.emplace_back(budget_);
      checkpoints_.back().swap(paths_);
      for (std::size_t state = 0; state < before; state++) paths_.push_back(state);
      bases_.push_back(CHECKPOINT);
      bound_ = before;
    }
    if (base > 1) bases_.push_back(base);
    bound_ *= base;
    next_paths_.resize(after);
    keep_cheapest(step, successors, after, [&](Number reached, std::size_t state, std::size_t choice) {
      next_paths_[reached] = paths_[state] * base + choice;
    });
    paths_.swap(next_paths_);
  }

  std::vector<Word> witness() const override {
    if (paths_.size() == 0) return {};
    std::vector<Word> choices;
    Word path = paths_[cheapest()];
    auto checkpoint = checkpoints_.rbegin();
    for (auto base = bases_.rbegin(); base != bases_.rend(); ++base) {
      if (*base == CHECKPOINT) {
        path = (*checkpoint++)[path];
      } else {
        choices.push_back(path % *base);
        path /= *base;
      }
    }
    std::reverse(choices.begin(), choices.end());
    return choices;
  }

private:
  enum : Word { CHECKPOINT = 0 };

  Budget &budget_;
  Array<Word> paths_, next_paths_;
  Word bound_ = 1;           // every path is less
  std::vector<Word> bases_;  // of each step's digit, with a mark where there is a checkpoint
  std::deque<Array<Word>> checkpoints_;
};
