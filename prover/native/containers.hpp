// The arrays and hash tables of the compiled sweep. All their memory is charged to one budget, so that a certificate
// from a stranger cannot take more than it is allowed.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <new>

// Not uint64_t, which may be the type of sizes: the compiler would then read those again after each write to a key.
using Word = unsigned long long;
static_assert(sizeof(Word) == 8, "a word has 64 bits");
using Number = std::uint32_t;  // of a state, or of a set of states

constexpr Number DEAD = UINT32_MAX;
constexpr std::size_t MOST_ENTRIES = std::size_t{1} << 30;

#if defined(__GNUC__)
inline void prefetch(const void *address) { __builtin_prefetch(address); }
#else
inline void prefetch(const void *) {}
#endif

struct OverTheLimit {};

struct Budget {
  std::size_t limit;
  std::size_t used;
};

// Like std::vector, but it grows by realloc, which moves a large block without copying it, and clears nothing.
template <typename T> class Array {
public:
  explicit Array(Budget &budget) : budget_(budget) {}
  Array(const Array &) = delete;
  ~Array() {
    std::free(data_);
    budget_.used -= capacity_ * sizeof(T);
  }

  std::size_t size() const { return size_; }
  T *begin() const { return data_; }
  T *end() const { return data_ + size_; }

  T &operator[](std::size_t position) const {
    assert(position < size_);
    return data_[position];
  }

  // One row, if the array is taken as rows of this width.
  T *row(std::size_t number, std::size_t width) const {
    assert((number + 1) * width <= size_);
    return data_ + number * width;
  }

  void resize(std::size_t size) {
    if (size > capacity_) grow(size);
    size_ = size;
  }

  void assign(std::size_t size, T value) {
    resize(size);
    std::fill(begin(), end(), value);
  }

  void push_back(T value) {
    resize(size_ + 1);
    data_[size_ - 1] = value;
  }

  void swap(Array &other) {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

private:
  void grow(std::size_t needed) {
    const std::size_t most = capacity_ + (budget_.limit - budget_.used) / sizeof(T);
    if (needed > most) throw OverTheLimit();
    const std::size_t capacity = needed + std::min(needed / 8 + 64, most - needed);
    void *moved = std::realloc(data_, capacity * sizeof(T));
    if (moved == nullptr) throw std::bad_alloc();
    budget_.used += (capacity - capacity_) * sizeof(T);
    data_ = static_cast<T *>(moved);
    capacity_ = capacity;
  }

  Budget &budget_;
  T *data_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

template <typename T> inline Word hash_of(const T *items, std::size_t length) {
  Word hash = 0;
  for (std::size_t i = 0; i < length; i++) {
    hash = (hash ^ items[i]) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash * 0xD6E8FEB86659FD93;
}

// Numbers things in the order in which they first come. Its owner stores them, and says when two are the same: a hash
// only says where to look. It uses linear probing, and is never more than half full.
class Numbering {
public:
  explicit Numbering(Budget &budget) : buckets_(budget) {}

  std::size_t size() const { return size_; }

  void clear(std::size_t expected) {
    size_ = 0;
    make_buckets(expected);
  }

  // Makes room for so many more things. `hash_at` gives the hash of one that has a number.
  template <typename Hash> void reserve(std::size_t more, Hash hash_at) {
    if (buckets_for(size_ + more) <= buckets_.size()) return;
    make_buckets(size_ + more);
    for (Number number = 0; number < size_; number++)
      bucket_for(hash_at(number), [](Number) { return false; }) = number;
  }

  const Number &first_bucket(Word hash) const { return buckets_[hash >> shift_]; }

  // If the result is the old size, the thing is new, and its owner must store it.
  template <typename Same> Number number_of(Word hash, Same is_same) {
    Number &bucket = bucket_for(hash, is_same);
    if (bucket == DEAD) bucket = static_cast<Number>(size_++);
    return bucket;
  }

private:
  // A small table can afford to be emptier, so that the first bucket is more often the right one.
  static std::size_t buckets_for(std::size_t things) { return 2 * things + std::min<std::size_t>(2 * things, 1 << 18); }

  void make_buckets(std::size_t things) {
    if (things > MOST_ENTRIES) throw OverTheLimit();
    for (shift_ = 60; (Word{1} << (64 - shift_)) < buckets_for(things); shift_--) {}
    buckets_.assign(std::size_t{1} << (64 - shift_), DEAD);
  }

  template <typename Same> Number &bucket_for(Word hash, Same is_same) const {
    std::size_t position = hash >> shift_;
    while (buckets_[position] != DEAD && !is_same(buckets_[position]))
      position = (position + 1) & (buckets_.size() - 1);
    return buckets_[position];
  }

  Array<Number> buckets_;
  std::size_t size_ = 0;
  int shift_ = 0;
};
