// The twin of checker/replay.py, for proofs as prover writes them: ids without gaps, single spaces, and no RAT step.
// It only ever accepts. Whatever it declines, right or wrong, is for the Python checker to judge.
#pragma once

#include <algorithm>
#include <vector>

#include "lines.hpp"

constexpr std::int64_t MOST_VARIABLES = 1 << 23;  // whose marks take 128 MB

class Replay {
public:
  using Code = std::uint32_t;  // a variable's two literals are 2n and 2n + 1
  using Clause = std::vector<Code>;

  explicit Replay(std::int64_t variables) : variables_(std::min(variables, MOST_VARIABLES)) {}

  Code code_of(std::int64_t literal) {
    require(literal != 0 && literal >= -variables_ && literal <= variables_);
    const Code code = static_cast<Code>(literal > 0 ? 2 * literal : 1 - 2 * literal);
    if (code >= false_in_.size()) false_in_.resize((code | 1) + 1);
    return code;
  }

  void add(const Clause &clause) {
    clauses_.push_back(clause);
    is_there_.push_back(true);
  }

  // Returns if each lemma follows from its hints, the last is empty, and both files list the same lemmas.
  void run(Reader &lrat, Reader &drat) {
    Line line, other;
    Clause lemma;
    for (bool is_refuted = false; !is_refuted;) {
      require(lrat.next(line));
      const std::int64_t id = line.number();
      if (line.skips('d')) {
        remove(line);
        continue;
      }
      require(id == static_cast<std::int64_t>(clauses_.size()) + 1);
      const char *const text = line.at;
      lemma.clear();
      while (const std::int64_t literal = line.number()) lemma.push_back(code_of(literal));
      require(!line.is_over() && next_lemma(drat, other) && std::equal(text, line.at - 1, other.at, other.end));
      require_conflict(lemma, line);
      add(lemma);
      is_refuted = lemma.empty();
    }
    require(!lrat.next(line) && !next_lemma(drat, other));
  }

private:
  static bool next_lemma(Reader &drat, Line &line) {
    while (drat.next(line))
      if (!line.starts_with('d')) return true;
    return false;
  }

  std::size_t position_of(std::int64_t id) const {
    require(id > 0 && id <= static_cast<std::int64_t>(clauses_.size()) && is_there_[id - 1]);
    return id - 1;
  }

  void remove(Line &ids) {
    while (const std::int64_t id = ids.number()) {
      const std::size_t position = position_of(id);
      is_there_[position] = false;
      Clause().swap(clauses_[position]);
    }
    require(ids.is_over());
  }

  // With the lemma false, each hint must force its one literal that is not false, until one has none.
  void require_conflict(const Clause &lemma, Line &hints) {
    assignment_++;
    for (Code literal : lemma) false_in_[literal] = assignment_;
    for (Code forced; (forced = forced_by(clauses_[position_of(hints.number())])) != 0;)
      false_in_[forced ^ 1] = assignment_;
    while (hints.number() != 0) continue;
    require(hints.is_over());
  }

  Code forced_by(const Clause &clause) const {
    Code forced = 0;  // which is no literal's code
    for (Code literal : clause) {
      if (false_in_[literal] == assignment_) continue;
      require(forced == 0 || forced == literal);
      forced = literal;
    }
    return forced;
  }

  std::int64_t variables_;
  std::vector<Clause> clauses_;
  std::vector<bool> is_there_;
  std::vector<std::uint64_t> false_in_;  // for each code, the last assignment in which it was false
  std::uint64_t assignment_ = 0;
};
