// Distances to the groups' centroids, in any space. Points come a few at a time, so nothing holds
// a value for each point and group. Every sum has a fixed order, whatever the threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/measures/groups.h"
#include "core/parallel/driver.h"
#include "core/spaces/metrics.h"

namespace embedqc {

// Squared distances can be negative in a space that is not Euclidean.
struct Centroids {
  // Writes each point's squared distances to all centroids. Rows have kSlack to spare.
  using Reader = std::function<void(Block points, Strided<double> rows)>;

  std::function<Reader()> make_reader;  // called by each thread
  std::size_t block_size = 1;           // the most points that a reader takes
  PairTable<double> between;            // squared distances
  double scale = 1;                     // multiplies every distance before it is squared
};

// For dense coordinates with Euclidean distances, or with chords on the sphere. In all of these,
// what is passed by reference must outlive the result.
Centroids dense_centroids(const Positions& positions, double scale, const Groups& groups,
                          const Kernels& kernels, const Driver& driver);

// Likewise for sparse rows; without an `angle` they are Euclidean.
Centroids sparse_centroids(const SparseLines& rows, double scale, std::optional<Angle> angle,
                           const Groups& groups, const Driver& driver);

// For any space, from whole rows of distances (Anderson 2006). Nothing if one is infinite.
std::optional<Centroids> implied_centroids(const Space& space, const Groups& groups,
                                           const Driver& driver);

struct CentroidSummary {
  // How many of a group's points are nearer its centroid than the other's; a tie counts half.
  PairTable<double> nearer;
  PairTable<double> distance;  // between the centroids
  std::vector<double> own;     // each point's distance to its group's centroid
};

CentroidSummary summarize(const Centroids& centroids, const Groups& groups, const Driver& driver);

}  // namespace embedqc
