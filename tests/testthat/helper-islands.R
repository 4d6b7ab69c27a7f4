# Flat data with a little noise, so that their first two columns are a faithful
# map: three round clusters and a ring.
island_scene <- function(n = 900, seed = 1) {
  withr::local_seed(seed)
  group <- rep(1:4, c(5, 3, 2, 5) * n / 15)
  map <- cbind(c(0, 15, 0, 18), c(0, 0, 15, 18))[group, ]
  angle <- stats::runif(n, -pi, pi)
  offset <- matrix(stats::rnorm(2 * n), n)
  ring <- group == 4
  circle <- cbind(cos(angle), sin(angle))
  offset[ring, ] <- (4 + offset[ring, 1] / 3) * circle[ring, ]
  map <- map + offset
  x <- cbind(map, matrix(stats::rnorm(4 * n, sd = 0.1), n))
  list(x = x, map = map, group = group, angle = angle)
}

moved_by <- function(map, rows, by) {
  map[rows, ] <- t(t(map[rows, , drop = FALSE]) + by)
  map
}

# The left third of the first cluster.
torn_rows <- function(scene) which(scene$group == 1 & scene$map[, 1] < -0.4)

quiet_check <- function(...) {
  suppressMessages(suppressWarnings(
    check_embedding(..., sample = 5, seed = 1, progress = FALSE),
    classes = "embedqc_warning"
  ))
}

assess_map <- function(x, map, ...) assess_islands(quiet_check(x, map, ...), 1)

fault_kinds_of <- function(verdict) vapply(verdict$faults, `[[`, "", "kind")

# The flow across an ordinary cut, by counting the links over every cut.
naive_inner_flow <- function(rows, seam, map, idx) {
  n <- length(rows)
  linked <- t(vapply(rows, function(i) rows %in% idx[i, ], logical(n)))
  level <- sqrt(colSums((t(map[rows, ]) - map[seam, ])^2))
  for (round in 1:3) {
    level <- drop(level + linked %*% level) / (1 + rowSums(linked))
  }
  flows <- vapply((n %/% 4):((3 * n) %/% 4) + 1, function(size) {
    near <- rank(level, ties.method = "first") <= size
    min(sum(linked[near, !near]), sum(linked[!near, near]))
  }, 0)
  max(sort(flows)[[length(flows) %/% 2 + 1]], 1)
}

# The dip from coordinates: a mean squared distance to a set is that to its
# centroid plus its variance.
naive_dip <- function(x, a, b) {
  to_set <- function(i, rows) {
    others <- t(x[setdiff(rows, i), ])
    center <- rowMeans(others)
    sum((x[i, ] - center)^2) + mean(colSums((others - center)^2))
  }
  places <- vapply(c(a, b), function(i) to_set(i, a) - to_set(i, b), 0)
  places <- places - mean(places[seq_along(a)])
  naive_dip_at(places / mean(places[-seq_along(a)]))
}

naive_dip_at <- function(places) {
  density <- function(at) 1 + sum(pmax(1 - abs(places - at) / 0.3, 0))
  midway <- min(density(0.4), density(0.5), density(0.6))
  min(midway / min(density(0), density(1)), 1)
}

naive_clearance <- function(map, seam, a, b, idx) {
  d <- as.matrix(dist(map))
  shore_b <- b[[which.min(d[seam, b])]]
  shore_a <- a[[which.min(d[shore_b, a])]]
  patch_a <- head(a[order(d[shore_a, a])], 20)
  patch_b <- head(b[order(d[shore_b, b])], 20)
  depth <- mean(c(max(d[shore_a, patch_a]), max(d[shore_b, patch_b])))
  both <- c(patch_a, patch_b)
  links <- sort(d[cbind(both, c(idx[both, ]))])
  spacing <- function(patch) {
    fourth <- apply(d[patch, ], 1, function(row) sort(row)[[5]])
    sort(fourth)[[length(patch) %/% 2 + 1]]
  }
  ordinary <- min(depth, 3 * links[[length(links) / 2 + 1]])
  sparser <- max(spacing(patch_a), spacing(patch_b))
  d[shore_a, shore_b] / max(ordinary, 2 * sparser)
}
