#include "core/islands/survey.h"

#include <functional>
#include <memory>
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

using Job = std::function<void(const Tasks&)>;

void run_side_by_side(const std::vector<Job>& jobs, const Driver& driver) {
  driver.run(jobs.size(), 1, [&](Tasks& tasks) {
    while (const auto job = tasks.next()) jobs[job->begin](tasks);
  });
}

// Surveys one map in three rounds. The jobs of a round write to different members, and read only
// what earlier rounds wrote, so even one map keeps two threads busy.
class Surveyor {
 public:
  Surveyor(const Listed& data, const Links& data_links, const Partition& communities,
           const Listed& map, const Groups& batches)
      : data_(data),
        data_links_(data_links),
        communities_(communities),
        map_(map),
        batches_(batches) {}

  // It runs while the communities are found.
  Job first_round() {
    return [this](const Tasks& tasks) {
      map_links_ = std::make_unique<Links>(map_.lists, map_.space.size());
      if (map_.integration)
        across_ = std::make_unique<Links>(map_.integration->lists, map_.space.size());
      pixel_ = pixel_of(map_.space);
      survey.disorder = disorder_of(scene(tasks));
      survey.islands = find_islands(scene(tasks), std::vector<bool>(map_.space.size()));
      if (batches_.count() > 1) keepable_ = keepable_links(scene(tasks), survey.islands);
      if (!is_near_chance()) displaced_ = find_displaced(scene(tasks));
    };
  }

  void add_second_round(std::vector<Job>& jobs) {
    if (is_near_chance()) return;
    jobs.emplace_back([this](const Tasks& tasks) {
      if (map_.integration) pieces_ = pieces_of(map_.integration->lists, map_.space.size());
      survey.mixing = find_mixing(scene(tasks), communities_, pieces_);
      survey.home =
          find_strays(scene(tasks), survey.islands, communities_, displaced_, survey.mixing);
      survey.specks = find_specks(scene(tasks), survey.islands, survey.home);
    });
    jobs.emplace_back(
        [this](const Tasks& tasks) { survey.bridges = find_bridges(scene(tasks), displaced_); });
  }

  void add_third_round(std::vector<Job>& jobs) {
    if (is_near_chance()) return;
    guests_ = guests_of(survey);
    jobs.emplace_back([this](const Tasks& tasks) {
      survey.gaps = gaps_between(scene(tasks), survey.islands, guests_);
    });
    jobs.emplace_back([this](const Tasks& tasks) {
      survey.cuts = cuts_within(scene(tasks), survey.islands, guests_);
    });
    if (!map_.integration) return;
    jobs.emplace_back([this](const Tasks& tasks) {
      add_mismatches(scene(tasks), *map_.integration, communities_, pieces_, survey.mixing);
    });
  }

  Survey survey;

 private:
  // So close to a random map, every pair of communities would be drawn together.
  bool is_near_chance() const { return survey.disorder > 0.9; }

  Scene scene(const Tasks& tasks) const {
    return {data_.space, data_links_, map_.space, *map_links_, across_ ? *across_ : *map_links_,
            batches_,    tasks,       pixel_,     keepable_};
  }

  const Listed& data_;
  const Links& data_links_;
  const Partition& communities_;
  const Listed& map_;
  const Groups& batches_;
  std::unique_ptr<Links> map_links_;
  std::unique_ptr<Links> across_;
  double pixel_ = 0;
  Points keepable_;
  Points displaced_;
  Points pieces_;
  std::vector<bool> guests_;
};

}  // namespace

std::vector<Survey> survey_maps(const Listed& data, const std::vector<Listed>& maps,
                                const Groups& batches, const Driver& driver) {
  const Links data_links(data.lists, data.space.size());
  Partition communities;
  bool is_one_spot = false;
  std::vector<Surveyor> surveyors;
  surveyors.reserve(maps.size());
  for (const Listed& map : maps)
    surveyors.emplace_back(data, data_links, communities, map, batches);

  std::vector<Job> jobs{[&](const Tasks& tasks) {
    communities = find_communities(data_links, tasks);
    is_one_spot = pixel_of(data.space) == 0;
  }};
  for (Surveyor& surveyor : surveyors) jobs.push_back(surveyor.first_round());
  run_side_by_side(std::exchange(jobs, {}), driver.stage(0, 0.4));
  for (Surveyor& surveyor : surveyors) surveyor.add_second_round(jobs);
  run_side_by_side(std::exchange(jobs, {}), driver.stage(0.4, 0.6));
  for (Surveyor& surveyor : surveyors) surveyor.add_third_round(jobs);
  run_side_by_side(jobs, driver.stage(0.6, 1));

  std::vector<Survey> surveys;
  surveys.reserve(maps.size());
  for (Surveyor& surveyor : surveyors) {
    if (is_one_spot) surveyor.survey.disorder = std::numeric_limits<double>::quiet_NaN();
    surveys.push_back(std::move(surveyor.survey));
  }
  return surveys;
}

}  // namespace embedqc::islands
