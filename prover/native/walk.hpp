// Local search with weights on the constraints. It proves nothing, and all that it finds is tested.
//
// Each vertex takes one of its *options*, and each row bounds a sum over the options that are taken. A step picks a
// broken row at random, and makes the best move that helps it. If that move gains nothing, the broken rows get heavier,
// so the search is pushed out of a local minimum.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

class Walk {
public:
  using Sum = std::int64_t;
  struct Term {
    int index;  // of an option in a row's list, and of a row in an option's
    Sum coefficient;
  };

  // A vertex's options are numbered in a run, and it begins with its first.
  Walk(const std::vector<int> &options_of_vertices, std::uint64_t seed) : random_(seed) {
    for (const int options : options_of_vertices) {
      const int first = static_cast<int>(options_.size());
      options_.resize(first + options, Option{static_cast<int>(vertices_.size()), {}});
      vertices_.push_back({first, options, first, 0, 0});
    }
  }

  void add_row(Sum least, Sum most, std::vector<Term> terms) {
    const int number = static_cast<int>(rows_.size());
    Sum total = 0;
    double size = 0;
    for (const Term &term : terms) {
      options_.at(term.index).rows.push_back({number, term.coefficient});
      if (is_taken(term.index)) total += term.coefficient;
      size += static_cast<double>(term.coefficient < 0 ? -term.coefficient : term.coefficient);
    }
    const double unit = terms.empty() ? 1 : static_cast<double>(terms.size()) / size;
    rows_.push_back({total, least, most, unit});
    details_.push_back({std::move(terms), unit, -1});
    note_state(number);
  }

  // From now on, the last row's sum is a cost, and has to be at most this.
  void descend_from(Sum most) {
    is_descending_ = true;
    rows_.at(rows_.size() - 1).most = most;
    note_state(static_cast<int>(rows_.size()) - 1);
  }

  void take(int option) {
    Vertex &vertex = vertices_[options_.at(option).vertex];
    for (const Term &term : options_[vertex.taken].rows) rows_[term.index].total -= term.coefficient;
    for (const Term &term : options_[option].rows) rows_[term.index].total += term.coefficient;
    for (const int changed : {vertex.taken, option}) {
      for (const Term &term : options_[changed].rows) note_state(term.index);
      effort_ += 2 * options_[changed].rows.size();
    }
    vertex.taken = option;
  }

  // Walks for about so many looks at a term, and says whether it has found a solution, or a cheaper one.
  bool run(std::uint64_t effort) {
    bool has_found = false;
    for (const std::uint64_t end = effort_ + effort; effort_ < end;) {
      if (!broken_.empty()) {
        step();
        continue;
      }
      has_found = true;
      solution.resize(vertices_.size());
      for (std::size_t each = 0; each < vertices_.size(); each++) solution[each] = vertices_[each].taken;
      effort_ += 1 + vertices_.size() / 2;
      if (!is_descending_) break;
      descend_from(rows_.back().total - 1);
    }
    return has_found;
  }

  std::vector<int> solution;  // the option of each vertex

private:
  static constexpr int MOST_CANDIDATES = 40;
  static constexpr int SHORTEST_REST = 1, LONGEST_REST = 4;  // steps for which a vertex may not move again
  static constexpr int EFFORT_OF_A_STEP = 20;

  struct Vertex {
    int first, options, taken;
    std::uint64_t moved_at, rests_until;
  };
  struct Option {
    int vertex;
    std::vector<Term> rows;  // in order
  };
  struct Row {
    Sum total, least, most;
    double weight;  // of missing a bound by 1

    Sum miss(Sum sum) const { return std::max({least - sum, sum - most, Sum{0}}); }
    double loss(Sum change) const { return weight * static_cast<double>(miss(total + change) - miss(total)); }
  };
  struct Details {  // of a row, kept apart so that weighing a move reads little memory
    std::vector<Term> terms;
    double unit;  // the weight that makes an average term cost 1
    int place;    // among the broken rows, or -1
  };
  struct Move {
    int option;
    double loss;
    std::uint64_t moved_at;

    bool is_better_than(const Move &other) const {
      return other.option < 0 || loss < other.loss || (loss == other.loss && moved_at < other.moved_at);
    }
  };

  void step() {
    steps_++;
    effort_ += EFFORT_OF_A_STEP;
    const int row = broken_[below(broken_.size())];
    const Move move = best_move_for(row);
    if (move.option < 0 || move.loss >= 0) {
      for (const int each : broken_) rows_[each].weight += details_[each].unit;
      effort_ += broken_.size();
    }
    if (move.option < 0) return;
    take(move.option);
    Vertex &vertex = vertices_[options_[move.option].vertex];
    vertex.moved_at = steps_;
    vertex.rests_until = steps_ + SHORTEST_REST + below(LONGEST_REST - SHORTEST_REST + 1);
  }

  // Of a long row, only a stretch is looked at.
  Move best_move_for(int row) {
    const std::vector<Term> &terms = details_[row].terms;
    const bool is_too_low = rows_[row].total < rows_[row].least;
    Move best{-1, 0, 0};
    int candidates = 0;
    std::size_t place = terms.empty() ? 0 : below(terms.size());
    for (std::size_t seen = 0; seen < terms.size() && candidates < MOST_CANDIDATES; seen++, effort_++) {
      const Term &term = terms[place];
      place = place + 1 == terms.size() ? 0 : place + 1;
      const Vertex &vertex = vertices_[options_[term.index].vertex];
      const bool is_wanted = (term.coefficient > 0) == is_too_low;
      if (is_wanted == (vertex.taken == term.index) || steps_ <= vertex.rests_until) continue;
      const int first = is_wanted ? term.index : vertex.first, end = first + (is_wanted ? 1 : vertex.options);
      for (int option = first; option < end; option++) {
        if (option == vertex.taken) continue;
        const Move move{option, loss_of(vertex.taken, option), vertex.moved_at};
        if (move.is_better_than(best)) best = move;
        candidates++;
      }
    }
    return best;
  }

  // A row may have both options.
  double loss_of(int left, int taken) {
    const std::vector<Term> &leaving = options_[left].rows, &coming = options_[taken].rows;
    effort_ += 2 + leaving.size() + coming.size();
    double loss = 0;
    auto next = coming.begin();
    for (const Term &term : leaving) {
      for (; next != coming.end() && next->index < term.index; ++next)
        loss += rows_[next->index].loss(next->coefficient);
      const bool is_shared = next != coming.end() && next->index == term.index;
      loss += rows_[term.index].loss((is_shared ? next++->coefficient : 0) - term.coefficient);
    }
    for (; next != coming.end(); ++next) loss += rows_[next->index].loss(next->coefficient);
    return loss;
  }

  void note_state(int row) {
    int &place = details_[row].place;
    const bool is_broken = rows_[row].miss(rows_[row].total) > 0;
    if (is_broken && place < 0) {
      place = static_cast<int>(broken_.size());
      broken_.push_back(row);
    } else if (!is_broken && place >= 0) {
      broken_[place] = broken_.back();
      details_[broken_.back()].place = place;
      broken_.pop_back();
      place = -1;
    }
  }

  bool is_taken(int option) const { return vertices_[options_[option].vertex].taken == option; }

  // Knuth's linear congruential generator, whose high bits are the good ones.
  std::size_t below(std::size_t bound) {
    random_ = random_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<std::size_t>((random_ >> 32) * bound >> 32);
  }

  std::vector<Vertex> vertices_;
  std::vector<Option> options_;
  std::vector<Row> rows_;
  std::vector<Details> details_;
  std::vector<int> broken_;
  bool is_descending_ = false;
  std::uint64_t random_, steps_ = 0, effort_ = 0;
};
