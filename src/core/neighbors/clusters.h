// Rough k-means clusters of the positions. Where the leading axes hold little of the variance, a
// tree that splits across them scatters each point's neighbors over all cells, and limits fall
// late. So the tree is made to keep these clusters together. They only affect the speed.
#pragma once

#include <cstddef>
#include <vector>

#include "core/buffer.h"
#include "core/neighbors/sketcher.h"

namespace embedqc {

class Clusters {
 public:
  // `origin` is a central point, and must outlive the clusters.
  Clusters(const Positions& positions, Span<const double> origin, const SearchSetup& setup,
           const Driver& driver);

  // Writes the cluster of each of `count` positions.
  void assign(Strided<const double> positions, std::size_t count, Index* clusters) const;

  // Takes kColumnStep columns for each point that `clusters` lists, and returns them drawn close to
  // their cluster's mean. Outliers stay where they are, so that a tree can set them apart.
  Buffer<double> huddled(const Buffer<double>& rows, const std::vector<Index>& clusters) const;

 private:
  double length_of(const double* position) const;
  void round(const double* position, ShortPair* rounded) const;
  void assign(const ShortPair* rounded, std::size_t count, Index* clusters) const;
  void move_centers(const Buffer<ShortPair>& sample, const std::vector<Index>& clusters);

  const Kernels& kernels_;
  Span<const double> origin_;
  std::size_t pairs_;
  std::size_t width_;
  std::size_t count_;
  double typical_length_ = 0;
  Buffer<ShortPair> centers_;    // as panels
  std::vector<double> squares_;  // of each center
};

}  // namespace embedqc
