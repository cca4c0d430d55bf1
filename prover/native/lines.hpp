// Lines of numbers with single spaces between them, which are read and written a block at a time by Python's own files.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>

#include "python.hpp"

constexpr Py_ssize_t BLOCK = 1 << 16;
constexpr int MOST_DIGITS = 18;

struct Declined : std::runtime_error {
  Declined() : std::runtime_error("the proof is not in the form that the compiled code takes") {}
};

inline void require(bool condition) {
  if (!condition) throw Declined();
}

// What is left of a line, which is followed in memory by its line feed.
struct Line {
  const char *at, *end;

  bool is_over() const { return at == end; }

  bool starts_with(char letter) const { return *at == letter; }

  // It must be written plainly, with no plus sign or leading zero, and be followed by one space or the end.
  std::int64_t number() {
    const bool is_negative = *at == '-';
    const char *const first = at += is_negative;
    std::int64_t size = 0;
    for (; *at >= '0' && *at <= '9' && at - first < MOST_DIGITS; at++) size = 10 * size + (*at - '0');
    require(at > first && (*first != '0' || (at - first == 1 && !is_negative)));
    end_word();
    return is_negative ? -size : size;
  }

  bool skips(char letter) {
    if (*at != letter) return false;
    at++;
    end_word();
    return true;
  }

private:
  void end_word() {
    if (at != end) require(*at++ == ' ' && at != end);
  }
};

inline std::string text_of(PyObject *bytes) {
  char *start;
  Py_ssize_t size;
  if (PyBytes_AsStringAndSize(bytes, &start, &size) < 0) throw PythonError();
  return std::string(start, size);
}

class Reader {
public:
  explicit Reader(PyObject *file) : file_(file) {}

  // False at the end of the file. The line lasts until the next call.
  bool next(Line &line) {
    std::size_t end;
    for (std::size_t searched = position_; (end = buffer_.find('\n', searched)) == std::string::npos;) {
      buffer_.erase(0, position_);
      position_ = 0;
      searched = buffer_.size();
      if (!read_block()) {
        require(buffer_.empty());
        return false;
      }
    }
    line = {buffer_.data() + position_, buffer_.data() + end};
    position_ = end + 1;
    return true;
  }

private:
  bool read_block() {
    if (PyErr_CheckSignals() < 0) throw PythonError();
    const Owned block(PyObject_CallMethod(file_, "read", "n", BLOCK));
    const std::string text = text_of(block.get());
    buffer_ += text;
    return !text.empty();
  }

  PyObject *file_;
  std::string buffer_;
  std::size_t position_ = 0;
};

class Writer {
public:
  explicit Writer(PyObject *file) : file_(file) {}

  Writer &operator<<(const std::string &text) { return add(text.data(), text.size()); }

  Writer &operator<<(const char *text) { return add(text, std::strlen(text)); }

  Writer &operator<<(std::uint64_t number) {
    char digits[20], *const end = digits + sizeof digits, *first = end;
    do *--first = static_cast<char>('0' + number % 10);
    while (number /= 10);
    return add(first, end - first);
  }

  void flush() {
    const Owned written(PyObject_CallMethod(file_, "write", "y#", buffer_.data(), Py_ssize_t(buffer_.size())));
    buffer_.clear();
  }

private:
  Writer &add(const char *text, std::size_t size) {
    buffer_.append(text, size);
    if (buffer_.size() >= std::size_t(BLOCK)) flush();
    return *this;
  }

  PyObject *file_;
  std::string buffer_;
};
