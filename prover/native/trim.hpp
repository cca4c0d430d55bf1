// The twin of proof/trim.py and proof/text_forms.py, for CaDiCaL's own traces, which have no RAT step and few gaps in
// their ids. It writes the same bytes. It goes through the trace twice, backwards and then forwards.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "lines.hpp"

class Trim {
public:
  using Id = std::uint32_t;

  // Whole lines of the trace, which come just before those of the last call.
  void mark(const std::string &lines) {
    require(lines.empty() || lines.back() == '\n');
    for (std::size_t end = lines.size(); end > 0;) {
      const std::size_t start = end == 1 ? 0 : lines.rfind('\n', end - 2) + 1;  // npos + 1 is 0
      mark(Line{lines.data() + start, lines.data() + end - 1});
      end = start;
    }
  }

  bool has_empty_clause() const { return empty_clause_ != 0; }

  // The id of each input clause that is used, and how many input clauses come before it.
  std::vector<std::pair<Id, Id>> core() const {
    std::vector<std::pair<Id, Id>> used;
    for (Id id = 1, inputs = 0; id < last_user_.size(); id++) {
      if (is_lemma_[id]) continue;
      if (last_user_[id] != 0) used.emplace_back(id, inputs);
      inputs++;
    }
    return used;
  }

  // `core` has the ids of the input clauses in their new order, each with its text.
  void write(std::vector<std::pair<Id, std::string>> core, std::size_t most_kept, Reader &trace, Writer &lrat,
             Writer &drat) {
    new_id_.assign(last_user_.size(), 0);
    texts_.assign(1, "");
    for (auto &each : core) renumber(id_of(each.first), std::move(each.second));
    Line line;
    for (Id id = 0; id != empty_clause_;) {
      require(trace.next(line));
      if (!is_a_lemma(line, id) || (id != empty_clause_ && last_user_[id] == 0)) continue;
      if (done_with_.size() > most_kept) write_deletions(lrat, drat);
      write_lemma(id, line, lrat, drat);
    }
    lrat.flush();
    drat.flush();
  }

private:
  Id id_of(std::int64_t number) const {
    require(number > 0 && number < static_cast<std::int64_t>(last_user_.size()));
    return static_cast<Id>(number);
  }

  bool is_a_lemma(Line &line, Id &id) {
    if (!line.is_over() && line.end[-1] == '\r') line.end--;  // as on Windows
    if (line.is_over()) return false;
    const std::int64_t number = line.number();
    if (line.starts_with('d')) return false;
    if (last_user_.empty()) {  // the last lemma has the highest id
      require(number > 0 && number < UINT32_MAX);
      last_user_.resize(number + 1);
      is_lemma_.resize(number + 1);
    }
    id = id_of(number);
    return true;
  }

  void mark(Line line) {
    Id id;
    if (!is_a_lemma(line, id)) return;
    is_lemma_[id] = true;
    if (empty_clause_ == 0 && line.starts_with('0')) empty_clause_ = id;
    else if (last_user_[id] == 0) return;
    while (line.number() != 0) continue;
    while (const std::int64_t hint = line.number())
      if (last_user_[id_of(hint)] == 0) last_user_[hint] = id;
  }

  std::uint64_t renumber(Id id, std::string text) {
    texts_.push_back(std::move(text));
    return new_id_[id] = static_cast<Id>(texts_.size() - 1);
  }

  void write_lemma(Id id, Line &line, Writer &lrat, Writer &drat) {
    const char *const start = line.at;
    while (line.number() != 0) continue;
    require(!line.is_over());
    const std::string text(start, line.at - 1);
    lrat << renumber(id, text) << " " << text << " ";
    drat << text << "\n";
    for (const char *gap = ""; const std::int64_t hint = line.number(); gap = " ") {
      lrat << gap << std::uint64_t{new_id_[id_of(hint)]};
      if (last_user_[hint] == id) done_with_.push_back(new_id_[hint]);
    }
    lrat << " 0\n";
  }

  // DRAT checkers ignore the deletion of a unit, some with a warning. A unit's text has one space.
  void write_deletions(Writer &lrat, Writer &drat) {
    lrat << std::uint64_t{texts_.size() - 1} << " d";
    for (Id id : done_with_) {
      std::string text;
      text.swap(texts_[id]);
      if (text.empty()) continue;  // a lemma has cited it twice
      lrat << " " << std::uint64_t{id};
      if (std::count(text.begin(), text.end(), ' ') > 1) drat << "d " << text << "\n";
    }
    lrat << " 0\n";
    done_with_.clear();
  }

  std::vector<Id> last_user_;  // for each id, the last lemma in use that cites it, or else 0
  std::vector<bool> is_lemma_;
  Id empty_clause_ = 0;
  std::vector<Id> new_id_, done_with_;
  std::vector<std::string> texts_;  // by the new ids
};
