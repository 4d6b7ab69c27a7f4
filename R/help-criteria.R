#' What each criterion means
#'
#' The definitions of every score in the package, the question that each one
#' answers, and what misleads it.
#'
#' @section Which criterion to use:
#' | Question | Criterion (best) | What misleads it |
#' |---|---|---|
#' | Map sound? | `concerned` (0) | Small faults and narrow gaps go unseen |
#' | Best over all sizes? | `AUC` (1) | It favors small K, by design |
#' | Local or global? | `Q_local`, `Q_global` (1) | `K_max` differs by map |
#' | K neighbors kept? | `Q_NX`, `R_NX` (1) | `Q_NX` rises with K by chance |
#' | Crushed or torn? | `B_NX`, `B_avg` (0) | The two faults can cancel |
#' | Neighbors real? | `trustworthiness` (1) | Most maps are near 1 at small K |
#' | Neighbors lost? | `continuity` (1) | Most maps are near 1 at small K |
#' | Ranks kept? | `MRRE_false`, `MRRE_missing` (0) | The first ranks dominate |
#' | Local shape kept? | `dissimilarity` (0) | Each reading misses a fault |
#' | Distances true? | `stress`, `sammon_stress` (0) | The map's own scale |
#' | Up to a scale? | `scaled_stress` (0), `pearson` (1) | Outliers dominate |
#' | Layout right? | `spearman`, `triplet_accuracy` (1) | Far pairs dominate |
#' | Far order kept? | `rank_correlation` (1) | Far pairs dominate |
#' | Order of distances? | `nonmetric_stress` (0) | Clumped maps score well |
#' | Point misplaced? | `reach` (0) | It grows as N shrinks |
#' | Crowding real? | `density` (1) | Duplicates have radius 0 |
#' | Classes apart? | `neighborhood_hit` (none) | Invented gaps raise it |
#' | Clusters merged? | `label_trustworthiness` (1) | Many far pairs dilute it |
#' | Gaps invented? | `label_continuity` (1) | Many far pairs dilute it |
#' | Clusters arranged right? | `layout` (1) | Equally distant clusters |
#' | In the wrong cluster? | `misplaced` (0) | It depends on the labels |
#' | Cluster torn? | `torn` (0) | A narrow tear goes unseen |
#' | Cluster's size real? | `width` (1) | Strays and noisy columns |
#' | Batches mixed? | `mixing` (1) | Over-correction raises it too |
#' | New point unlike all? | `novelty` (1 or less) | So is any new batch |
#' | Better than a null? | `reliability` (1), `dubious` (0) | Which null |
#'
#' [check_embedding()] defines the `verdict`, `mixing` and `novelty`.
#' `concerned` is the share of points that have a fault.
#'
#' @section Ranks:
#' Among N points, \eqn{\rho} is the rank of point j as seen from point i in the
#' data, and \eqn{r} is its rank in the embedding. A point has rank 0 to itself,
#' even among duplicates, so the others take each rank from 1 to N - 1. The
#' argument `ties` orders equal distances. Below, \eqn{C} counts pairs (i, j)
#' and sums run over them, where i is one of the n scored points and j is any
#' other point.
#'
#' Ranks are exactly those of the *direct distance*: terms added in column order
#' in double precision, each rounded on its own.
#'
#' * Euclidean: the square root of the sum of squared differences. On x86-64
#'   this is what [stats::dist()] returns.
#' * Manhattan: the sum of absolute differences.
#' * Cosine and correlation: `max(0, 1 - c(x, y) / sqrt(c(x, x) * c(y, y)))`.
#'   For the cosine, `c(x, y)` is `sum(x * y)`. For the correlation over `d`
#'   columns it is `d * sum(x * y) - sum(x) * sum(y)`, after each row's lower
#'   median has been subtracted from it to prevent cancellation.
#'
#' Coordinates whose squares would overflow or vanish are first multiplied by a
#' power of two. Beside a value over 1e147, one that is some 1e286 times smaller
#' cannot be squared as well, which is an error.
#'
#' With `ties = "first"`, ties that occur in both spaces are broken alike and
#' count as preserved, which flatters discrete data and collapsed maps. The
#' default, `"auto"`, avoids that; see [embedding_quality()].
#'
#' @section Curves:
#' [quality_curves()] gives these for each neighborhood size K from 1 to N - 1.
#'
#' * `Q_NX` is the share of the K nearest neighbors that are kept:
#'   \eqn{C(\rho \le K, r \le K) / (K n)}.
#' * `B_NX` is \eqn{(C(\rho < r \le K) - C(r < \rho \le K)) / (K n)}. It
#'   is positive for an *intrusive* map, which crushes distant points together,
#'   and negative for an *extrusive* one, which tears neighbors apart. Each
#'   distant intruder pushes true neighbors back a place, hence the sign. This
#'   follows equation 5 and the tables of Lee and Verleysen (2010); the sentence
#'   after their equation 6 has it the other way around.
#' * `LCMC` is `Q_NX` less what a random map gets, \eqn{K / (N - 1)}.
#' * `R_NX` rescales that, so that a random map scores 0 and a perfect one 1:
#'   \eqn{((N - 1) Q_{NX} - K) / (N - 1 - K)}. It can be negative.
#' * `trustworthiness` penalizes false neighbors by how far away they really
#'   are: \eqn{1 - 2 \sum_{r \le K < \rho} (\rho - K) / G}. Here
#'   \eqn{G = n K (2N - 3K - 1)} for \eqn{K < N / 2}, and
#'   \eqn{n (N - K) (N - K - 1)} otherwise.
#' * `continuity` does the same for lost neighbors, with \eqn{\rho} and \eqn{r}
#'   exchanged.
#' * `MRRE_false`, a mean relative rank error, is
#'   \eqn{\sum_{r \le K} (|\rho - r| / r) / H}, where
#'   \eqn{H = n \sum_{k = 1}^K |N - 2k + 1| / k}. `MRRE_missing` exchanges
#'   \eqn{\rho} and \eqn{r}. Both are errors, so 0 is best: they are 1 minus
#'   the scores of the same names in the Python package ZADU.
#' * `neighborhood_hit` is the share of a point's K nearest neighbors in the
#'   embedding that carry its label, averaged over the points.
#'   `neighborhood_hit_data` is the same in the data. A map above the data's
#'   curve exaggerates the separation of the classes, and one below it hides
#'   some. Neither is good or bad in itself: if the labels are batches, a map
#'   that mixes them is often what is wanted.
#'
#' @section Summaries of the curves:
#' [quality_table()] gives these.
#'
#' * `Q_avg` and `B_avg` are the means of `Q_NX` and `B_NX` over all K.
#' * `K_max` is the first K at which `LCMC` is largest: the scale at which the
#'   map does best.
#' * `L`, the localness, is \eqn{(N - K_{max}) / (N - 1)}.
#' * `Q_local` is the mean of `Q_NX` up to `K_max`, and `Q_global` its mean from
#'   `K_max` on.
#' * `AUC` is the area under `R_NX` on a logarithmic axis: its mean over K from
#'   1 to N - 2, with weights \eqn{1 / K}. `R_avg` is its plain mean, in which
#'   large neighborhoods dominate.
#'
#' Lee and Verleysen rank by `Q_local`, and so does [embedding_quality()]. It
#' has two weaknesses. Where `LCMC` is flat, a small change moves `K_max` far,
#' and `Q_local` jumps. And maps with different `K_max` are averaged over
#' different sizes: t-SNE at a tiny perplexity can win with `K_max` = 1 while it
#' keeps fewer of the 10 nearest neighbors than its rival. `AUC` has neither
#' weakness, but it can favor a map that is in pieces. Printing tells you when
#' the scores disagree, and when one `K_max` is over twice another.
#'
#' @section Distance measures:
#' [distance_quality()] compares the distance \eqn{\delta} in the data with the
#' distance \eqn{d} in the embedding.
#'
#' * `stress` is \eqn{\sqrt{\sum (\delta - d)^2 / \sum \delta^2}}.
#' * `scaled_stress` is the least `stress` that rescaling the embedding can
#'   reach.
#' * `sammon_stress` is \eqn{\sum ((\delta - d)^2 / \delta) / \sum \delta}, over
#'   the pairs with \eqn{\delta > 0}.
#' * `pearson` and `spearman` are the correlations of \eqn{\delta} and \eqn{d}.
#' * `triplet_accuracy` takes a point and two others, and asks which of the two
#'   ranks nearer. It is the share of all such triplets on which the data and
#'   the embedding agree.
#' * `rank_correlation` is, for one point, the correlation of \eqn{\rho} and
#'   \eqn{r} over all others. Its mean stands in for `spearman` at any size.
#' * `nonmetric_stress` is Kruskal's stress-1,
#'   \eqn{\sqrt{\sum (d - \hat{d})^2 / \sum d^2}}, where \eqn{\hat{d}} is the
#'   closest fit to \eqn{d} that never falls as \eqn{\delta} grows. Pairs with
#'   equal \eqn{\delta} may get different \eqn{\hat{d}}.
#'
#' [geodesic_dissimilarity()] defines `dissimilarity`.
#'
#' @section Scores from the nearest neighbors:
#' [neighbor_quality()] gives `Q_NX`, `B_NX`, `LCMC` and `R_NX` up to K = k, and
#' defines `radius`, `radius_data` and `density`. Its `reach` is, for one point,
#' the \eqn{\lceil k / 2 \rceil}-th smallest \eqn{r} among its k data neighbors,
#' divided by N - 1. At best it is about \eqn{k / 2N}, so compare it between
#' maps of the same points only.
#'
#' With `within`, N is the size of a point's batch, and `LCMC` and `R_NX` are
#' means of the points' own values.
#'
#' @section Scores of clusters:
#' [cluster_quality()] compares labeled groups. [group_quality()] defines the
#' scores of each group and pair, and [quality_findings()] reads them for you.
#'
#' The squared distance from a point to a group's centroid is its mean squared
#' distance to the group's points, less half of the mean among those points. For
#' Euclidean coordinates the centroid is simply the mean. For the cosine and the
#' correlation it is the mean of the rows at unit length, centered for the
#' latter.
#'
#' * `label_trustworthiness` is 1 less the mean, over pairs of groups, of the
#'   `separation` that the map loses. `label_continuity` is 1 less the mean that
#'   it gains. Most pairs lie far apart in both spaces, so one bad pair among 20
#'   groups costs about 0.005 at most. And two groups that centroids already
#'   tell apart in the data can gain nothing, however wide the gap is drawn.
#'   Read the pairs' `contact` too.
#' * `layout` is the Spearman correlation of the distances between centroids in
#'   the two spaces. Where groups are all about equally far apart in the data,
#'   no flat map can score well. With few groups it moves in large steps.
#' * `misplaced` is the share of points that have more than half of their map
#'   neighbors in unrelated groups: those that hold neither the point nor any of
#'   its neighbors in the data. It misses a point in the wrong part of its own
#'   group, and strays that are so many that they are each other's neighbors. It
#'   rises as the labels get finer.
#' * A group's `Q_NX` falls as the group grows, even in a good map. Compare it
#'   with `Q_NX_shuffled`, and not with that of another group.
#' * `purity` is best when it equals `purity_data`. A higher one means that the
#'   map draws a border more sharply than the data have it.
#' * `pieces` above 1 is no fault if the data have the same gap; `torn` says
#'   whether they do. A single link on the map joins two pieces, and a piece
#'   with under a tenth of the group is not counted. In a very large group few
#'   links cross any one cut, so even a real tear can have a small `torn`.
#' * `width` is relative to the median group, so it cannot show that all groups
#'   are drawn too tightly. A tear or a few far strays raise it, by moving the
#'   centroid. In data with many noisy columns all groups have a similar spread,
#'   and then `width` mostly tells the area on the map.
#'
#' Where neighbors are taken within batches, so are shuffles and pieces.
#' Centroids are not, so `separation`, `width` and `layout` then include any
#' batch effect.
#'
#' @section Reliability:
#' [reliability_test()] defines `reliability`, and the shares `dubious` and
#' `trustworthy`. It looks at half of all points by default, so it says little
#' about a point's nearest neighbors. The shares depend on the null as much as
#' on the map: a method that embeds noise badly has a low bar to pass. A map
#' that is no better than its null still has 5% of trustworthy points.
#'
#' @inherit embedding_quality references
#' @name embedqc_criteria
NULL
