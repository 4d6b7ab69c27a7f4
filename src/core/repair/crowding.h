// The term for densities. Each point has a radius that follows its spacing in the data, and pushes
// back when too many others are within it. This also smooths away clumps that the data lack.
#pragma once

#include <utility>

#include "core/repair/map_tree.h"
#include "core/repair/springs.h"

namespace embedqc::repair {

// With the point itself. An even spread gives a sixth of the points within the radius.
constexpr float kMostCrowd = 5.0F;

// Each point's radius, relative to the others'.
std::vector<float> relative_radii(const Neighbors& neighbors, double dimension,
                                  const Numbering& numbering);

class Crowding {
 public:
  Crowding(std::vector<float> radii, const LayoutKernels& kernels)
      : kernels_(kernels), radii_(std::move(radii)) {}

  // A point's crowd is the sum of (1 - d / r)^2 over all within its radius r, which is `unit` times
  // its relative one. The forces lower weight * sum(max(log(crowd / kMostCrowd), 0)^2) / 2.
  void add_forces(const MapTree& tree, float unit, float weight, const Driver& driver,
                  Places& forces);

 private:
  void fill_packs(const MapTree& tree, float unit);
  void list_packs(const MapTree& tree, std::size_t leaf);

  const LayoutKernels& kernels_;
  std::vector<float> radii_;
  Buffer<Pack> packs_;
  std::vector<float> reaches_;                  // by node: the square of its largest radius
  std::vector<std::vector<const Pack*>> near_;  // by leaf
};

}  // namespace embedqc::repair
