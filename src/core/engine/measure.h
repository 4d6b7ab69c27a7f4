// A measure says what it needs to know of a point, declares its outputs, and gives each thread a
// worker. The pass does the rest, so a measure holds no loop over points and no thread.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/engine/comparison.h"
#include "core/engine/outputs.h"

namespace embedqc {

// The pass serves the union of its measures' needs. Without ranks or distances it only searches.
struct Needs {
  bool ranks = false;
  bool data_distances = false;
  bool embedding_distances = false;
  std::size_t data_neighbors = 0;
  std::size_t embedding_neighbors = 0;
};

// A scored point in one space.
struct View {
  std::size_t space = kData;
  Index point = 0;
  std::size_t row = 0;  // of the point in a by-point output
  // Nearest first, and at least as many as needed. With ranks, those in the space being
  // visited are all the others.
  Span<const Index> neighbors;
  // Of every other point, from 1. Only in the data, and after a full sort.
  const Index* ranks = nullptr;
  // To every point, if needed, as Space::distances() gives them.
  const double* distances = nullptr;
  // To each of `neighbors`, if a search found them.
  Span<const double> neighbor_distances;

  // The true distance to neighbors[i]. `in` is this view's space.
  double distance_to_neighbor(std::size_t i, const Space& in) const {
    const bool known = !neighbor_distances.empty();
    return (known ? neighbor_distances[i] : in.distance(point, neighbors[i])) / in.scale();
  }
};

// A scored point in the data and in one embedding.
struct Views {
  const View& data;
  const View& embedding;
  Coranks ranks;       // if needed
  Searcher* searcher;  // the embedding's, if it was searched
};

// One thread's part of a measure. A block of points is seen in the data, then in each embedding.
class Worker {
 public:
  virtual ~Worker() = default;
  virtual void visit(const View& /*view*/) {}
  virtual void compare(const Views& /*views*/) {}
  virtual void end_block(std::size_t /*space*/) {}
  virtual void end_pass() {}
};

// A worker that only compares, or only visits. `function` may carry a workspace.
template <typename Function>
std::unique_ptr<Worker> worker_of(Function function) {
  struct Calling : Worker {
    explicit Calling(Function function) : function(std::move(function)) {}
    void visit([[maybe_unused]] const View& view) override {
      if constexpr (std::is_invocable_v<Function, const View&>) function(view);
    }
    void compare([[maybe_unused]] const Views& views) override {
      if constexpr (std::is_invocable_v<Function, const Views&>) function(views);
    }
    Function function;
  };
  return std::make_unique<Calling>(std::move(function));
}

struct Measure {
  Needs needs;
  // Called on every thread at once.
  std::function<std::unique_ptr<Worker>()> make_worker;
};

// A measure by name, with options that are each a list of whole numbers.
struct Request {
  std::string measure;
  std::map<std::string, std::vector<Index>> options;
};

// All that a measure is made from. The comparison and the request outlive the measure.
class Setup {
 public:
  enum class In { kEmbeddings, kAllSpaces, kDataOnly };

  Setup(const Comparison& comparison, const Request& request, std::size_t scored, Storage& storage,
        const Driver& driver)
      : comparison(comparison),
        threads(driver.threads()),
        request_(request),
        scored_(scored),
        storage_(storage),
        driver_(driver) {}

  const Comparison& comparison;
  const std::size_t threads;

  // Both throw for an option that was not given.
  Span<const Index> option_list(const std::string& name) const;
  Index option(const std::string& name) const;

  // Starts at zero.
  PerSpace<double> sums(const std::string& name, std::size_t rows, const Columns& columns,
                        In spaces = In::kEmbeddings) const;

  // The measure must write every cell. T is double or std::int32_t.
  template <typename T = double>
  PerSpace<T> by_point(const std::string& name, const Columns& columns,
                       In spaces = In::kEmbeddings) const {
    return declare<T>({request_.measure, kData, Output::Kind::kByPoint, name, scored_, columns},
                      spaces);
  }

 private:
  template <typename T>
  PerSpace<T> declare(Output output, In spaces) const {
    PerSpace<T> arrays(spaces == In::kDataOnly ? 1 : comparison.spaces.size());
    for (output.space = spaces == In::kEmbeddings ? 1 : 0; output.space < arrays.size();
         ++output.space) {
      if constexpr (std::is_same_v<T, double>) {
        arrays[output.space] = {storage_.doubles(output), output.rows};
      } else {
        arrays[output.space] = {storage_.integers(output), output.rows};
      }
    }
    return arrays;
  }

  const Request& request_;
  std::size_t scored_;
  Storage& storage_;
  const Driver& driver_;
};

using MeasureMaker = Measure (*)(const Setup&);

// A constant of this type, in the measure's own file, makes it known by its name.
struct Registration {
  Registration(const char* name, MeasureMaker maker);
};

// Throws for an unknown name.
MeasureMaker measure_named(const std::string& name);

}  // namespace embedqc
