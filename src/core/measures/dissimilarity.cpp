// Torres and Fu's Geodesic Dissimilarity of each point's patch: the point and its nearest
// neighbors, `patch_size` in all, chosen in the data or, with `in_embedding`, in the embedding.
#include <algorithm>
#include <vector>

#include "core/engine/measure.h"
#include "core/measures/procrustes.h"

namespace embedqc {
namespace {

class PatchWorker : public Worker {
 public:
  PatchWorker(const Comparison& comparison, std::size_t size, bool in_embedding,
              PerSpace<double> values)
      : comparison_(comparison),
        in_embedding_(in_embedding),
        values_(std::move(values)),
        points_(size),
        distances_(size * size),
        procrustes_(size) {}

  void compare(const Views& views) override {
    const View& source = in_embedding_ ? views.embedding : views.data;
    const std::size_t space = views.embedding.space;
    points_[0] = source.point;
    std::copy_n(source.neighbors.begin(), points_.size() - 1, points_.begin() + 1);
    procrustes_.set_reference(distances_in(kData));
    values_[space][0][source.row] = procrustes_.dissimilarity(distances_in(space));
  }

 private:
  const double* distances_in(std::size_t space) {
    comparison_.space(space).distances_among(points_, {distances_.data(), points_.size()});
    if (std::find(distances_.begin(), distances_.end(), kInfinity) != distances_.end()) {
      throw InfiniteDistance{space, points_[0]};
    }
    return distances_.data();
  }

  const Comparison& comparison_;
  bool in_embedding_;
  PerSpace<double> values_;
  std::vector<Index> points_;
  std::vector<double> distances_;
  Procrustes procrustes_;
};

Measure dissimilarity(const Setup& setup) {
  const std::size_t size = setup.option("patch_size");
  const bool in_embedding = setup.option("in_embedding") != 0;
  const PerSpace<double> values = setup.by_point("dissimilarity", 1);
  Needs needs;
  (in_embedding ? needs.embedding_neighbors : needs.data_neighbors) = size - 1;
  return {needs, [=, &comparison = setup.comparison] {
            return std::make_unique<PatchWorker>(comparison, size, in_embedding, values);
          }};
}

const Registration kRegistration("dissimilarity", dissimilarity);

}  // namespace
}  // namespace embedqc
