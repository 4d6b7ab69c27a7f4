// Leads a block of queries through the cells, and keeps a shortlist of sites for each.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/neighbors/cell_scanner.h"
#include "core/neighbors/shortlist.h"

namespace embedqc {

// One thread's workspace.
class BlockFilter final : private Collector {
 public:
  using List = Shortlist<std::uint32_t>;

  BlockFilter(const Cells& cells, CellScanner& scanner, const Kernels& kernels)
      : cells_(cells), scanner_(scanner), insert_(kernels.search.insert_value) {}

  // The queries are in order of place, and lie in the cells `among`.
  void run(Span<const Index> queries, Block among, std::size_t k, const Tasks& tasks);

  // These hold the query's k nearest, and all that tie with them. There are none if the filter
  // gave up, because too many sites looked alike.
  Span<const List::Entry> candidates(Index slot) const {
    return has_overflowed(slot) ? Span<const List::Entry>() : lists_[slot].entries();
  }

 private:
  double take(Index slot, Span<const Candidate> candidates) override;
  bool has_overflowed(Index slot) const { return lists_[slot].entries().size() > longest_list_; }

  void visit_other_cells(Block among, const Tasks& tasks);
  Span<const Index> residents_of(Index cell) const;
  double greatest_box_limit() const;

  const Cells& cells_;
  CellScanner& scanner_;
  List::Insert insert_;
  std::size_t longest_list_ = 0;
  std::vector<List> lists_;
  std::vector<Index> slots_;
  std::vector<Index> homes_;  // each query's own cell
  std::vector<Index> visitors_;
  std::vector<std::pair<double, Index>> route_;
};

}  // namespace embedqc
