// The term for large distances. Each point knows how far it is, in the data, from some landmarks of
// its batch, and on the map those distances should lie on one straight line.
#pragma once

#include "core/kernels/layout.h"
#include "core/repair/springs.h"
#include "core/spaces/space.h"

namespace embedqc::repair {

class Landmarks {
 public:
  // `squared`: the data's distances are squares of lengths, as the cosine distance is. `phase`,
  // from 0 to 1, chooses among the sets of landmarks that are spread evenly over the map. The
  // distances are averaged over the neighbors `sharings` times.
  Landmarks(const Space& data, bool squared, const Numbering& numbering, const Springs& springs,
            int sharings, double phase, const LayoutKernels& kernels, const Driver& driver);

  // Pushes toward the line that the last call fitted, and fits it anew.
  void add_forces(const Places& places, float weight, const Driver& driver, Places& forces);
  // For a map that has grown by `factor`.
  void grow(float factor) { line_.slope /= factor; }
  // The share of the distances' variance that the line leaves.
  float misfit() const { return misfit_; }

 private:
  // A pack of consecutive points.
  struct Run {
    Block points;
    Block batch;
    Block landmarks;     // of `landmarks_`
    std::size_t wanted;  // its first entry in `wanted_`
  };

  void measure_by_rows(const Space& data, const Numbering& numbering, double unit,
                       const Driver& driver);
  void measure_by_pairs(const Space& data, const Numbering& numbering, double unit,
                        const Driver& driver);
  template <typename Visit>
  void for_values(Visit visit);
  void cap(bool squared);
  void share(const Springs& springs, const std::vector<Block>& batches, const Driver& driver);
  void standardize();

  const LayoutKernels& kernels_;
  std::vector<Index> landmarks_;
  std::vector<Run> runs_;
  Buffer<PackValues> wanted_;  // with mean 0 and variance 1
  double pairs_ = 0;
  DistanceLine line_{};
  float misfit_ = 1;
};

}  // namespace embedqc::repair
