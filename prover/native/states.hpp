// The states of a sweep, and where each leads. It is the twin of `Sweep` in checker/sweep.py, which is the definition.
//
// A state is a *key* of a few words. The counts' fields come first, as in Python. Then each slot of a frontier has a
// *label*, which is 0 unless its vertex has the colour. The label of a piece is one more than the slot of its vertex
// that leaves the frontier last. So equal states have equal keys, and a piece leaves just when that vertex does.
#pragma once

#include <vector>

#include "containers.hpp"

struct Term {
  std::size_t shift, bits;
  std::vector<Word> weights;
  Word least, most, rest;
};

struct Link {
  std::size_t frontier, choice, slot, until;
  std::vector<std::size_t> neighbours, leaving;
  bool is_last;
};

struct Step {
  std::size_t choices;
  bool is_helper;
  std::vector<Word> costs;
  std::vector<Term> terms;
  std::vector<Link> links;
};

// Where the labels of one connected colour are in a key. None straddles two words.
class Frontier {
public:
  // They go from the bit `end` on, which is moved past them.
  Frontier(std::size_t slots, std::size_t &end) : places_(slots), until_(slots) {
    while (slots >> bits_) bits_++;
    largest_ = (Word{1} << bits_) - 1;
    closed_ = {end / 64, end % 64};
    end++;
    for (Place &place : places_) {
      if (end % 64 + bits_ > 64) end += 64 - end % 64;
      place = {end / 64, end % 64};
      end += bits_;
      if (segments_.empty() || segments_.back().word != place.word) segments_.push_back({place.word, 0});
      segments_.back().ones |= Word{1} << place.shift;
    }
  }

  void prepare(const Link &link) { until_[link.slot] = link.until; }

  // False if the colour can no longer be connected.
  bool advance(const Link &link, bool has_colour, Word *key) const {
    if (has_colour) {
      if (key[closed_.word] >> closed_.shift & 1) return false;
      join(link, key);
    }
    int pieces_left = 0;
    for (std::size_t slot : link.leaving) {
      pieces_left += label(key, slot) == slot + 1;
      key[places_[slot].word] &= ~(largest_ << places_[slot].shift);
    }
    if (link.is_last) {
      key[closed_.word] &= ~(Word{1} << closed_.shift);
      return pieces_left <= 1;
    }
    if (pieces_left == 0) return true;
    for (const Segment &segment : segments_)
      if (key[segment.word] & segment.ones * largest_) return false;
    key[closed_.word] |= Word{1} << closed_.shift;
    return pieces_left == 1;
  }

private:
  struct Place {
    std::size_t word, shift;
  };
  struct Segment {
    std::size_t word;
    Word ones;  // the lowest bit of each label in that word
  };

  Word label(const Word *key, std::size_t slot) const {
    return key[places_[slot].word] >> places_[slot].shift & largest_;
  }

  bool leaves_later(Word first, Word second) const {
    return std::make_pair(until_[first - 1], first) > std::make_pair(until_[second - 1], second);
  }

  void join(const Link &link, Word *key) const {
    Word joined = link.slot + 1;
    for (std::size_t slot : link.neighbours) {
      const Word other = label(key, slot);
      if (other != 0 && leaves_later(other, joined)) joined = other;
    }
    for (std::size_t slot : link.neighbours) {
      const Word other = label(key, slot);
      if (other != 0 && other != joined) relabel(other, joined, key);
    }
    key[places_[link.slot].word] |= joined << places_[link.slot].shift;
  }

  // All the labels of a word at once. Adding `lows` carries into the top bit of each whose lower bits are not all 0.
  void relabel(Word before, Word after, Word *key) const {
    for (const Segment &segment : segments_) {
      const Word tops = segment.ones << (bits_ - 1), lows = tops - segment.ones;
      const Word difference = key[segment.word] ^ segment.ones * before;
      const Word equal = ~(((difference & lows) + lows) | difference) & tops;
      key[segment.word] ^= (equal >> (bits_ - 1)) * (before ^ after);
    }
  }

  std::size_t bits_ = 1;
  Word largest_;
  Place closed_;  // a bit that says that the colour's one piece has left
  std::vector<Place> places_;
  std::vector<Segment> segments_;
  std::vector<std::size_t> until_;
};

// Numbered keys. W is their number of words if that is known when compiling, which is much quicker, and else 0.
template <std::size_t W> class Keys {
public:
  Keys(std::size_t words, Budget &budget) : words_(words), keys_(budget), numbering_(budget) {}

  std::size_t words() const { return W ? W : words_; }
  std::size_t size() const { return numbering_.size(); }
  const Word *operator[](std::size_t number) const { return keys_.row(number, words()); }

  void clear(std::size_t expected) { numbering_.clear(expected); }

  void reserve(std::size_t more) {
    numbering_.reserve(more, [this](Number number) { return hash_of((*this)[number], words()); });
    keys_.resize((size() + more) * words());
  }

  // There must be room for it.
  Number number_of(const Word *key, Word hash) {
    const std::size_t fresh = size();
    const Number number = numbering_.number_of(hash, [&](Number other) { return is_same(key, (*this)[other]); });
    if (number == fresh) std::copy_n(key, words(), keys_.row(fresh, words()));
    return number;
  }

  void prefetch_bucket(Word hash) const { prefetch(&numbering_.first_bucket(hash)); }

  void prefetch_key(Word hash) const {
    const Number number = numbering_.first_bucket(hash);
    prefetch(keys_.begin() + (number == DEAD ? 0 : number) * words());
  }

  void hand_over(Array<Word> &keys) { keys_.swap(keys); }

private:
  bool is_same(const Word *first, const Word *second) const {
    Word difference = 0;
    for (std::size_t w = 0; w < words(); w++) difference |= first[w] ^ second[w];
    return difference == 0;
  }

  std::size_t words_;
  Array<Word> keys_;
  Numbering numbering_;
};

// A field may straddle two words.
inline Word read_field(const Word *key, const Term &term) {
  const std::size_t word = term.shift / 64, shift = term.shift % 64;
  const Word high = shift + term.bits > 64 ? key[word + 1] << (64 - shift) : 0;
  return (key[word] >> shift | high) & ((Word{1} << term.bits) - 1);
}

inline void flip_field(Word *key, const Term &term, Word flipped) {
  const std::size_t word = term.shift / 64, shift = term.shift % 64;
  key[word] ^= flipped << shift;
  if (shift + term.bits > 64) key[word + 1] ^= flipped >> (64 - shift);
}

// As `sums_after` in Python, but it gives the bits that change. False if some count can no longer hold.
inline bool change_of_sums(const Step &step, const Word *key, std::size_t choice, Word *change) {
  for (const Term &term : step.terms) {
    const Word before = read_field(key, term);
    Word total = before + term.weights[choice];
    if (total > term.most || total + term.rest < term.least) return false;
    if (total >= term.least && total + term.rest <= term.most) total = term.rest > 0 ? term.least : 0;
    flip_field(change, term, before ^ total);
  }
  return true;
}

class States {
public:
  virtual ~States() = default;
  virtual std::size_t size() const = 0;
  // Moves on to the next states. `successors` gets a row for each old one, with a number or DEAD for each choice.
  virtual void advance(const Step &step, Array<Number> &successors) = 0;
};

template <std::size_t W> class StatesOf : public States {
public:
  StatesOf(std::size_t words, std::vector<Frontier> frontiers, Budget &budget)
      : frontiers_(std::move(frontiers)), keys_(budget), next_(words, budget), mask_(words), seen_(words),
        patterns_(words, budget), first_move_(budget), moves_(budget), batch_(budget), hashes_(budget),
        origins_(budget) {
    keys_.assign(words, 0);
  }

  std::size_t size() const override { return size_; }

  void advance(const Step &step, Array<Number> &successors) override {
    prepare(step);
    successors.assign(size_ * step.choices, DEAD);
    for (std::size_t state = 0; state < size_;) {
      std::size_t waiting = 0;
      for (; state < size_ && waiting < BATCH; state++) waiting = add_to_batch(step, state, waiting);
      number_batch(waiting, successors);
    }
    size_ = next_.size();
    next_.hand_over(keys_);
  }

private:
  // New keys are looked up so many at a time, so that their waits for memory overlap.
  static constexpr std::size_t BATCH = 128;

  std::size_t words() const { return next_.words(); }

  void prepare(const Step &step) {
    for (const Link &link : step.links) frontiers_[link.frontier].prepare(link);
    std::fill(mask_.begin(), mask_.end(), 0);
    for (const Term &term : step.terms) flip_field(mask_.data(), term, (Word{1} << term.bits) - 1);
    patterns_.clear(std::max<std::size_t>(patterns_.size(), 256));  // nearly empty, so that the first bucket is right
    patterns_.reserve(1);
    first_move_.assign(1, 0);
    moves_.resize(0);
    next_.clear(size_);
    batch_.resize((BATCH + step.choices) * words());
    hashes_.resize(BATCH + step.choices);
    origins_.resize(BATCH + step.choices);
  }

  // The fields that a step reads are a state's *pattern*. Patterns are few, so the counts are worked out once for each.
  // A *move* is a choice that they allow, followed by the bits of the key that it changes.
  Number pattern_of(const Step &step, const Word *key) {
    Word *seen = seen_.data();
    for (std::size_t w = 0; w < words(); w++) seen[w] = key[w] & mask_[w];
    const Number pattern = patterns_.number_of(seen, hash_of(seen, words()));
    if (pattern + 1 == first_move_.size()) {
      add_moves(step, key);
      patterns_.reserve(1);
    }
    return pattern;
  }

  void add_moves(const Step &step, const Word *key) {
    std::size_t moves = moves_.size() / (1 + words());
    for (std::size_t choice = 0; choice < step.choices; choice++) {
      moves_.resize((moves + 1) * (1 + words()));
      Word *move = moves_.row(moves, 1 + words());
      move[0] = choice;
      std::fill_n(move + 1, words(), 0);
      moves += change_of_sums(step, key, choice, move + 1);
    }
    moves_.resize(moves * (1 + words()));
    first_move_.push_back(moves);
  }

  std::size_t add_to_batch(const Step &step, std::size_t state, std::size_t waiting) {
    const Word *key = keys_.row(state, words());
    const Number pattern = pattern_of(step, key);
    for (std::size_t m = first_move_[pattern], end = first_move_[pattern + 1]; m < end; m++) {
      const Word *move = moves_.row(m, 1 + words());
      const std::size_t choice = move[0];
      Word *after = batch_.row(waiting, words());
      for (std::size_t w = 0; w < words(); w++) after[w] = key[w] ^ move[1 + w];
      bool is_alive = true;
      for (const Link &link : step.links)
        is_alive &= frontiers_[link.frontier].advance(link, choice == link.choice, after);
      origins_[waiting] = state * step.choices + choice;
      waiting += is_alive;
    }
    return waiting;
  }

  void number_batch(std::size_t waiting, Array<Number> &successors) {
    next_.reserve(waiting);
    for (std::size_t i = 0; i < waiting; i++)
      next_.prefetch_bucket(hashes_[i] = hash_of(batch_.row(i, words()), words()));
    for (std::size_t i = 0; i < waiting; i++) next_.prefetch_key(hashes_[i]);
    for (std::size_t i = 0; i < waiting; i++)
      successors[origins_[i]] = next_.number_of(batch_.row(i, words()), hashes_[i]);
  }

  std::vector<Frontier> frontiers_;
  std::size_t size_ = 1;
  Array<Word> keys_;
  Keys<W> next_;
  std::vector<Word> mask_, seen_;
  Keys<W> patterns_;
  Array<std::size_t> first_move_;  // of each pattern, and then the end of the last
  Array<Word> moves_;
  Array<Word> batch_, hashes_;
  Array<std::size_t> origins_;  // each key's place among the successors
};
