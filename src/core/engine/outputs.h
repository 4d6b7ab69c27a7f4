// The arrays that measures write. The host owns their memory, so that R need not copy them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/types.h"

namespace embedqc {

struct Columns {
  Columns(std::size_t count) : count(count) {}
  Columns(std::initializer_list<const char*> names)
      : count(names.size()), names(names.begin(), names.end()) {}

  std::size_t count;
  std::vector<std::string> names;  // empty, or one for each column
};

// A column-major matrix of one measure in one space.
struct Output {
  enum class Kind {
    // Whole numbers summed over the scored points. They are exact, so no order of addition, among
    // threads or among chunks, can change them.
    kSums,
    // A row for each scored point.
    kByPoint,
  };

  std::string measure;
  std::size_t space;
  Kind kind;
  std::string name;
  std::size_t rows;
  Columns columns;
};

// Called on the host's own thread only. The memory need not be cleared.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual double* doubles(const Output& output) = 0;
  virtual std::int32_t* integers(const Output& output) = 0;
};

// One output in each space, as [space][column][row].
template <typename T>
using PerSpace = std::vector<Strided<T>>;

}  // namespace embedqc
