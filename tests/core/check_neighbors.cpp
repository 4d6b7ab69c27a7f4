// Checks every method of the neighbor search, on every instruction set, against a naive full sort.
#include <stdexcept>

#include "core/spaces/graph_space.h"
#include "core/spaces/stored_space.h"
#include "neighbor_oracle.h"

namespace harness {
namespace {

// Shapes on which boxes and sketches rule out most points, or which try the filter's bounds.
const std::vector<std::string> kSearchShapes = {"sheet",   "walk", "mass",  "shell",
                                                "islands", "halo", "topics"};

Points make_search_points(const std::string& shape, Index n, size_t columns) {
  if (std::count(kShapes.begin(), kShapes.end(), shape) > 0) return make_points(shape, n, columns);
  const Points axes = make_points("uniform", 40, columns);
  Points points = make_points("uniform", n, columns);
  for (Index i = 1; i < n; ++i) {
    const double weights[] = {uniform(), uniform(), uniform()};
    naive::Point& point = points[i];
    for (size_t k = 0; k < columns; ++k) {
      const double noise = point[k] - 0.5;
      // Flat but for a little noise, so sketches are almost as far apart as the points.
      if (shape == "sheet") {
        point[k] = 1e-9 * noise;
        for (size_t axis = 0; axis < 3; ++axis) point[k] += weights[axis] * (axes[axis][k] - 0.5);
      }
      if (shape == "walk") point[k] = points[i - 1][k] + noise;
      if (shape == "mass" && i % 2 == 0) point[k] = points[0][k];
      if (shape == "islands") point[k] = noise + 1e13 * axes[i % 40 * (i % 7) / 6][k];
      // The variance is spread over all columns, and yet each point has few that are near it.
      if (shape == "topics") point[k] = 1.2 * noise + axes[i % 40][k] + weights[0] * axes[i % 3][k];
      if (shape == "halo") point[k] = noise * (i % 16 == 0 ? 10 + 300 * weights[0] : 1);
    }
    // All at one distance from the first point, but for rounding.
    if (shape == "shell") {
      const double length = naive::distance(point, points[0], Metric::kEuclidean);
      for (size_t k = 0; k < columns; ++k)
        point[k] = points[0][k] + (point[k] - points[0][k]) / length;
    }
  }
  return points;
}

std::string describe(const std::string& shape, size_t columns, Metric metric) {
  return shape + " of " + std::to_string(columns) + " columns, metric " +
         std::to_string(static_cast<int>(metric));
}

void check_points(const Points& points, Metric metric, Index batches, size_t queries,
                  const std::string& shape) {
  const auto n = static_cast<Index>(points.size());
  const NeighborOracle oracle(
      n, batches, queries, [&](Index from) { return naive::row(points, from, metric); },
      generator() % 2 == 0);
  const std::string what = describe(shape, points[0].size(), metric);
  for (const Kernels* kernels : every_kernel_set()) {
    oracle.check(*make_space(points, metric, false, *kernels), *kernels, "dense " + what);
    if (n <= 300)
      oracle.check(*make_space(points, metric, true, *kernels), *kernels, "sparse " + what);
  }
}

void check_shape(const std::string& shape, Index n, size_t columns, Metric metric, size_t queries) {
  const Index choices[] = {1, 1, 1, 2, 3, n / 40};
  const Index batches = n < 30 ? 1 : choices[generator() % std::size(choices)];
  check_points(make_search_points(shape, n, columns), metric, batches, queries, shape);
}

// A power of two changes no rank, whether or not the space has to rescale.
void check_extreme_sizes(size_t columns, Metric metric) {
  const Points points = make_search_points("sheet", 700, columns);
  const NeighborOracle oracle(700, 1, 12,
                              [&](Index from) { return naive::row(points, from, metric); });
  for (const int exponent : {-900, -420, 485, 1010}) {
    Points scaled = points;
    for (naive::Point& point : scaled) {
      for (double& value : point) value = std::ldexp(value, exponent);
    }
    const Kernels& kernels = *supported_kernels().back();
    const auto space = make_space(scaled, metric, false, kernels);
    oracle.check(*space, kernels, describe("2^" + std::to_string(exponent), columns, metric),
                 std::ldexp(space->scale(), exponent));
  }
}

// Few different values, some of them infinite or a negative zero; the square is not symmetric.
void check_stored(Index n, Index batches) {
  std::vector<double> square(size_t{n} * n);
  for (double& value : square)
    value = generator() % 3 == 0 ? kInfinity : std::floor(n * uniform() / 4);
  for (size_t i = 0; i < square.size(); i += 2) square[i] = square[i] == 0 ? -0.0 : square[i];
  std::vector<double> triangle;
  for (size_t i = 0; i < n; ++i)
    triangle.insert(triangle.end(), &square[i * n + i] + 1, &square[i * n] + n);

  const NeighborOracle in_square(n, batches, 20, [&](Index from) {
    std::vector<double> row;
    for (size_t to = 0; to < n; ++to) row.push_back(square[to * n + from]);
    return row;
  });
  in_square.check(StoredSpace<double, Layout::kSquare>(square.data(), in_row_order(n)),
                  baseline_kernels(), "a stored square");
  const NeighborOracle in_triangle(n, batches, 20, [&](Index from) {
    std::vector<double> row;
    for (Index to = 0; to < n; ++to)
      row.push_back(square[std::min(from, to) * n + std::max(from, to)]);
    return row;
  });
  in_triangle.check(StoredSpace<double, Layout::kTriangle>(triangle.data(), in_row_order(n)),
                    baseline_kernels(), "a stored triangle");
}

// Whole lengths tie often. Some are zero, and with enough missing edges the graph is in pieces.
void check_graph(Index n, Index batches, double missing, int exponent) {
  std::vector<Index> neighbors;
  std::vector<double> lengths;
  std::vector<double> scaled;
  for (Index edge = 0; edge < 3 * n; ++edge) {
    neighbors.push_back((edge / 3 + 1 + generator() % 9) % n);
    lengths.push_back(uniform() < missing ? kInfinity : std::floor(12 * uniform()));
    scaled.push_back(std::ldexp(lengths.back(), exponent));
  }
  const auto row_of = [&](Index from) { return naive::path_lengths(n, from, neighbors, lengths); };
  const GraphSpace graph(n, neighbors, scaled);
  const double unit = std::ldexp(graph.scale(), exponent);
  NeighborOracle(n, batches, 40, row_of).check(graph, baseline_kernels(), "a graph", unit);

  const std::vector<Index> points{n - 1, 0, n / 2, 1, 2};
  std::vector<double> rows(points.size() * (n + kSlack));
  std::vector<double> among(points.size() * points.size());
  graph.distances(points, {rows.data(), n + kSlack});
  graph.distances_among(points, {among.data(), points.size()});
  bool same = true;
  for (size_t i = 0; i < points.size(); ++i) {
    const std::vector<double> row = row_of(points[i]);
    for (Index to = 0; to < n; ++to) same &= rows[i * (n + kSlack) + to] == row[to] * unit;
    for (size_t j = 0; j < points.size(); ++j) {
      same &= among[i * points.size() + j] == row[points[j]] * unit;
      same &= graph.distance(points[i], points[j]) == row[points[j]] * unit;
    }
  }
  expect(same, "paths in a graph of " + std::to_string(n) + " points");
}

template <typename Exception, typename Action>
bool throws(Action action) {
  try {
    action();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

void check_refusals() {
  const double values[] = {1, 2, 3};
  const ColumnReader reader = matrix_reader(values, 3, 1);
  const Kernels& kernels = baseline_kernels();
  expect(
      throws<std::invalid_argument>(
          [&] { integer_sums(reader, Term::kAbsoluteDifference, kernels); }) &&
          throws<std::invalid_argument>([&] { dense_sums(reader, static_cast<Term>(3), kernels); }),
      "pair sums refuse a term that they lack");

  const TieOrder ties;
  const Driver interrupted(2, launch, [](double) { throw std::range_error("interrupt"); });
  for (const size_t columns : {2, 9}) {
    const auto space =
        make_space(make_points("uniform", 700, columns), Metric::kEuclidean, false, kernels);
    expect(throws<std::range_error>([&] {
             make_index({*space, ties, {}, kernels}, interrupted);
           }),
           "building an index can be interrupted");
  }
}

}  // namespace

void check_neighbors(bool quick) {
  std::vector<std::string> shapes = kShapes;
  shapes.insert(shapes.end(), kSearchShapes.begin(), kSearchShapes.end());
  for (const std::string& shape : shapes) {
    for (const Metric metric : kMetrics) {
      check_shape(shape, 3 + generator() % 3, 2 + generator() % 6, metric, 5);
      check_shape(shape, 30 + generator() % 270, 2 + generator() % 6, metric, 10);
      check_shape(shape, quick ? 1100 : 20000, 2 + generator() % 3, metric, quick ? 10 : 60);
      check_shape(shape, quick ? 2100 : 12000, 5 + generator() % 50, metric, quick ? 16 : 100);
      if (!quick) check_shape(shape, 1500, 100 + generator() % 400, metric, 16);
    }
  }
  for (const Metric metric : {Metric::kEuclidean, Metric::kManhattan}) {
    for (const size_t columns : {2, 33}) check_extreme_sizes(columns, metric);
    for (const size_t columns : {1, 7}) {
      check_points(Points(700, naive::Point(columns, 3)), metric, 2, 5, "one spot");
    }
    check_shape("walk", 700, 1, metric, 10);
  }
  // More queries than the filter takes at once, and more near ties than it keeps.
  check_points(make_search_points("sheet", 2000, 40), Metric::kEuclidean, 1, 800, "sheet");
  check_points(make_search_points("shell", 6000, 6), Metric::kEuclidean, 1, 8, "shell");
  // Enough points and columns for more axes, cells of clusters, and points that are scored alone.
  Points topics = make_search_points("topics", 13000, 160 + generator() % 40);
  topics[7].assign(topics[7].size(), 1e9);
  for (const Metric metric : {Metric::kEuclidean, Metric::kCosine}) {
    check_points(topics, metric, 1, quick ? 24 : 300, "topics");
  }
  for (const Metric metric : kMetrics)
    check_shape("halo", 2100, 128 + generator() % 40, metric, 16);
  // Columns of zeros are not stored, but count in a correlation.
  Points padded = make_points("pixels", 700, 8);
  for (naive::Point& point : padded) point.resize(20);
  check_points(padded, Metric::kCorrelation, 1, 30, "padded pixels");

  for (const Index n : {3, 40, 400}) {
    for (const Index batches : {Index{1}, n / 12}) {
      check_stored(n, batches);
      for (const double missing : {0.0, 0.5, 0.8}) check_graph(n, batches, missing, 0);
    }
  }
  check_graph(400, 1, 0.1, 1019);
  check_refusals();
}

}  // namespace harness
