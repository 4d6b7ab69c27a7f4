#include "core/islands/survey.h"

#include <utility>

#include "core/islands/bridges.h"
#include "core/islands/communities.h"
#include "core/islands/shores.h"
#include "core/islands/strays.h"

namespace embedqc::islands {
namespace {

constexpr std::size_t kRivals = 30;

// Arbitrary points for the `i`th of the sample, but none of its near neighbors, the `ends`.
Points rivals_of(const Space& data, const Points& sample, std::size_t i, Span<const Index> ends) {
  const Index point = sample[i];
  Points others(sample.size());
  std::rotate_copy(sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(i), sample.end(),
                   others.begin());
  // Where the neighbors are copies of the point, its other copies are just as near.
  const bool has_copies = data.distance(point, ends[ends.size() - 1]) == 0;
  Points rivals;
  for (const Index rival : thinned(others, kRivals)) {
    if (rival == point || std::find(ends.begin(), ends.end(), rival) != ends.end()) continue;
    if (!has_copies || data.distance(point, rival) > 0) rivals.push_back(rival);
  }
  return rivals;
}

double disorder_of(const Scene& scene) {
  constexpr std::size_t kSample = 1000;
  const Points by_batch = scene.batches.members();
  double lost = 0;
  double contests = 0;
  auto first = by_batch.begin();
  for (const Index size : scene.batches.sizes) {
    const Points batch(first, first + size);
    first += size;
    const Points sample = thinned(batch, std::max(kSample * size / by_batch.size(), kRivals));
    const std::size_t near = std::clamp<std::size_t>(size / 8, 1, scene.data_links.k());
    for (std::size_t i = 0; i < sample.size(); ++i) {
      scene.tasks.stop_if_cancelled();
      const Index point = sample[i];
      const Span<const Index> ends = scene.data_links[point].subspan(0, near);
      std::vector<double> lengths;
      for (const Index end : ends) lengths.push_back(scene.map.distance(point, end));
      const Points rivals = rivals_of(scene.data, sample, i, ends);
      for (const double distance : lengths_from(scene.map, point, rivals)) {
        for (const double length : lengths) {
          lost += length > distance ? 2 : length == distance ? 1 : 0;
        }
        contests += near;
      }
    }
  }
  return lost / contests;
}

// Marked points say nothing about the island that they lie on, unless they make up most of it.
std::vector<bool> guests_of(const Survey& survey) {
  std::vector<bool> guests(survey.home.size());
  for (Index point = 0; point < guests.size(); ++point) {
    guests[point] = survey.home[point] != kNone || survey.mixing.layer[point] != kNone;
  }
  for (const Stretch& bridge : survey.bridges) {
    for (const Index point : bridge.points) guests[point] = true;
  }
  const auto is_marked = [&](Index point) -> bool { return guests[point]; };
  for (const Points& island : survey.islands.members) {
    const std::size_t marked = std::count_if(island.begin(), island.end(), is_marked);
    if (2 * marked <= island.size()) continue;
    for (const Index point : island) guests[point] = false;
  }
  return guests;
}

// A point can keep no more links than its island has other points of its batch, and the farther
// half of those are often no nearer than a close island's.
Points keepable_links(const Scene& scene, const Partition& islands) {
  const Points& batch_of = scene.batches.of;
  const auto k = static_cast<Index>(scene.data_links.k());
  Points keepable(batch_of.size(), k);
  Points counts(scene.batches.sizes.size());
  for (const Points& island : islands.members) {
    for (const Index point : island) ++counts[batch_of[point]];
    for (const Index point : island) keepable[point] = std::min(counts[batch_of[point]] / 2, k);
    for (const Index point : island) counts[batch_of[point]] = 0;
  }
  return keepable;
}

Survey survey_of(Scene scene, const Partition& communities,
                 const std::optional<Integration>& integration) {
  Survey survey;
  survey.disorder = disorder_of(scene);
  survey.islands = find_islands(scene, std::vector<bool>(scene.map.size()));
  survey.specks = find_specks(scene, survey.islands);
  if (scene.batches.sizes.size() > 1) scene.keepable = keepable_links(scene, survey.islands);
  // So close to a random map, every pair of communities would be drawn together.
  if (survey.disorder > 0.9) return survey;
  const Points pieces = integration ? pieces_of(integration->lists, scene.map.size()) : Points();
  survey.mixing = find_mixing(scene, communities, pieces);
  const Points displaced = find_displaced(scene);
  survey.home = find_strays(scene, survey.islands, communities, displaced, survey.mixing);
  survey.bridges = find_bridges(scene, displaced);
  const std::vector<bool> guests = guests_of(survey);
  survey.gaps = gaps_between(scene, survey.islands, guests);
  survey.cuts = cuts_within(scene, survey.islands, guests);
  if (integration) add_mismatches(scene, *integration, communities, pieces, survey.mixing);
  return survey;
}

}  // namespace

std::vector<Survey> survey_maps(const Listed& data, const std::vector<Listed>& maps,
                                const Groups& batches, const Driver& driver) {
  const Links data_links(data.lists, data.space.size());
  Partition communities;
  bool is_one_spot = false;
  const double share = 1.0 / (maps.size() + 1);
  driver.stage(0, share).run(1, 1, [&](Tasks& tasks) {
    while (tasks.next()) {
      communities = find_communities(data_links, tasks);
      is_one_spot = pixel_of(data.space) == 0;
    }
  });

  std::vector<Survey> surveys(maps.size());
  driver.stage(share, 1).run(maps.size(), 1, [&](Tasks& tasks) {
    while (const auto task = tasks.next()) {
      const Listed& map = maps[task->begin];
      const Links map_links(map.lists, map.space.size());
      std::optional<Links> across;
      if (map.integration) across.emplace(map.integration->lists, map.space.size());
      surveys[task->begin] =
          survey_of({data.space, data_links, map.space, map_links, across ? *across : map_links,
                     batches, tasks, pixel_of(map.space)},
                    communities, map.integration);
    }
  });
  if (is_one_spot) {
    for (Survey& survey : surveys) survey.disorder = std::numeric_limits<double>::quiet_NaN();
  }
  return surveys;
}

}  // namespace embedqc::islands
