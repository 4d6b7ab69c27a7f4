# The repair. `repair` measures its quality beside UMAP, t-SNE, densMAP and PCA,
# and writes repair.md and a picture of each input. `repair_speed` times it.

map_makers <- list(
  UMAP = function(x, ...) {
    graph <- embedqc::nearest_neighbors(x, include_self = TRUE)
    uwot::umap(x, nn_method = graph, n_threads = settings$threads, ...)
  },
  `t-SNE` = function(x) {
    if (nrow(x) > 20000) {
      return(measure_peer("openTSNE", x)$value)
    }
    Rtsne::Rtsne(x, pca = FALSE, check_duplicates = FALSE)$Y
  },
  densMAP = function(x) map_makers$UMAP(x, dens_scale = 1, init = "spca"),
  PCA = function(x) stats::prcomp(x, rank. = 2)$x
)

#' A map, kept between runs
#' @param method String: one of `map_makers`.
#' @param x Numeric matrix.
#' @param make Function that makes it.
map_by <- function(method, x, make = map_makers[[method]]) {
  path <- file.path(settings$folder, paste0(method, rlang::hash(x), ".rds"))
  if (!file.exists(path)) {
    saveRDS(unname(withr::with_seed(1, make(x))), path)
  }
  readRDS(path)
}

#' @param a,b Maps.
procrustes_correlation <- function(a, b) {
  a <- scale(a, scale = FALSE)
  b <- scale(b, scale = FALSE)
  sum(svd(crossprod(a, b))$d) / sqrt(sum(a^2) * sum(b^2))
}

#' The standard deviation of the log spacing, which grain raises
#' @param map Numeric matrix.
unevenness <- function(map) {
  stats::sd(log(embedqc::nearest_neighbors(map, k = 5)$dist[, 5]))
}

#' The first map's real islands of 1% or more, and how many islands hold their
#' greater parts on each map
#' @param check A check.
count_real_islands <- function(check) {
  islands <- embedqc::island_quality(check)
  islands <- islands[islands$embedding == islands$embedding[[1]], ]
  real <- islands$island[islands$status == "real" & islands$n >= check$n / 100]
  of_points <- matrix(embedqc::point_quality(check)$island, check$n)
  apply(of_points, 2, function(island) {
    holder <- function(i) which.max(tabulate(island[of_points[, 1] %in% i]))
    length(unique(vapply(real, holder, 0L)))
  })
}

#' @param name String: the file's name.
#' @param maps Named list of maps.
#' @param labels `NULL` or a vector.
draw_maps <- function(name, maps, labels = NULL) {
  path <- file.path(settings$folder, paste0("repair ", name, ".png"))
  withr::local_png(path, 600 * length(maps), 600)
  graphics::par(mfrow = c(1, length(maps)), mar = c(0, 0, 2, 0))
  colors <- grDevices::hcl.colors(11, "Dark 3")[(4 * 1:11) %% 11 + 1]
  groups <- if (is.null(labels)) 0 else as.integer(factor(labels))
  for (method in names(maps)) {
    plot(
      maps[[method]],
      asp = 1, axes = FALSE, main = method, col = colors[groups %% 11 + 1],
      pch = if (nrow(maps[[1]]) > 10000) "." else 20
    )
  }
}

#' @param x,map Numeric matrices.
#' @param ... Passed to `repair_embedding()`.
repair_of <- function(x, map, ...) {
  unname(as.matrix(embedqc::repair_embedding(x, map, ...)))
}

#' The scores of an input's UMAP, its repair and the other methods' maps
#' @param name String.
#' @param input List of `x` and perhaps `labels`.
score_repair <- function(name, input) {
  message("  ", name)
  x <- unname(input$x)
  maps <- lapply(stats::setNames(nm = names(map_makers)), map_by, x)
  maps <- append(maps, list(Repaired = repair_of(x, maps$UMAP)), 1)
  draw_maps(name, maps[1:3], input$labels)
  check <- embedqc::check_embedding(x, maps, seed = 1)
  scores <- embedqc::quality_table(check)
  own_label <- function(map) {
    labels <- as.character(input$labels)
    mean(labels[embedqc::nearest_neighbors(map)$idx] == labels)
  }
  data.frame(
    Data = name, Map = names(maps),
    scores[
      match(names(maps), scores$embedding),
      c("Q_NX", "rank_correlation", "density", "AUC", "concerned")
    ],
    Label = vapply(maps, own_label, 0),
    Likeness = vapply(maps, procrustes_correlation, 0, maps$UMAP),
    Islands = count_real_islands(check), row.names = names(maps)
  )
}

#' @param case String.
#' @param result,at_least,at_most Numbers; one bound only.
quality_row <- function(case, result, at_least = NULL, at_most = NULL) {
  met <- all(result >= at_least, result <= at_most)
  row <- blank_row(case, if (isTRUE(met)) "met" else "MISSED")
  row$Result <- figure(result)
  row$Target <- paste(
    if (is.null(at_most)) "≥" else "≤", figure(c(at_least, at_most))
  )
  row
}

#' @param scores Data frame from `score_repair()`.
repair_targets <- function(scores) {
  name <- scores$Data[[1]]
  row <- function(what, ...) quality_row(paste0(name, ": ", what), ...)
  ours <- scores["Repaired", ]
  umap <- scores["UMAP", ]
  gains <- scores[c("Repaired", "PCA"), "rank_correlation"] -
    umap$rank_correlation
  rbind(
    row(
      "Q_NX over UMAP's", ours$Q_NX / umap$Q_NX,
      if (name == "Faces") 1.05 else 1.1
    ),
    row("Q_NX over t-SNE's", ours$Q_NX / scores["t-SNE", "Q_NX"], 0.9),
    row("share of the way to PCA's distances", gains[[1]] / gains[[2]], 0.6),
    row("density", ours$density, 0.8),
    row("likeness", ours$Likeness, 0.8),
    row("real islands still apart", ours$Islands, umap$Islands),
    row("faults", ours$concerned, at_most = max(umap$concerned, 0.01)),
    if (!is.na(umap$Label)) {
      row("fall in own label", umap$Label - ours$Label, at_most = 0.02)
    }
  )
}

#' Shapes that a plane can hold, and that UMAP breaks
shape_targets <- function() {
  shapes <- withr::with_seed(1, {
    angle <- stats::runif(2000, 0, 2 * pi)
    list(
      ring = cbind(cos(angle), sin(angle), 0.02 * normal_matrix(2000, 8)),
      sheet = matrix(stats::runif(2 * scaled(20000)), ncol = 2)
    )
  })
  ring <- list(UMAP = map_by("UMAP", shapes$ring))
  ring$Repaired <- repair_of(shapes$ring, ring$UMAP)
  ring$Free <- repair_of(shapes$ring, ring$UMAP, keep = 0)
  scores <- embedqc::quality_table(embedqc::check_embedding(shapes$ring, ring))
  scores <- scores[match(names(ring), scores$embedding), ]
  sheet <- list(Data = shapes$sheet, UMAP = map_by("UMAP", shapes$sheet))
  sheet$Repaired <- repair_of(shapes$sheet, sheet$UMAP)
  draw_maps("Ring", ring)
  draw_maps("Sheet", sheet)
  uneven <- vapply(sheet, unevenness, 0)
  rbind(
    quality_row("Ring: faults of the UMAP", scores$concerned[[1]], 0.01),
    quality_row("Ring: faults", scores$concerned[[2]], at_most = 0.01),
    quality_row(
      "Ring: rank_correlation with keep = 0", scores$rank_correlation[[3]], 0.98
    ),
    quality_row(
      paste0(
        "Sheet: unevenness over the data's (UMAP: ",
        figure(uneven[["UMAP"]] / uneven[["Data"]]), ")"
      ),
      uneven[["Repaired"]] / uneven[["Data"]],
      at_most = 1.2
    )
  )
}

#' Random halves of the columns: the principal components of one, and the other
#' @param features Numeric matrix.
halves_of <- function(features) {
  half <- withr::with_seed(1, sample(ncol(features), ncol(features) %/% 2))
  list(principal_components(features[, half]), features[, -half])
}

#' Map and repair one half of the data, and score against the other
#' @param name String.
#' @param halves List of two numeric matrices.
held_out_target <- function(name, halves) {
  seen <- unname(halves[[1]])
  maps <- list(UMAP = map_by("UMAP", seen))
  maps$Repaired <- repair_of(seen, maps$UMAP)
  scores <- embedqc::quality_table(
    embedqc::embedding_quality(unname(halves[[2]]), maps)
  )
  auc <- stats::setNames(scores$AUC, scores$embedding)
  quality_row(
    paste0(name, ": held-out AUC over UMAP's"),
    auc[["Repaired"]] / auc[["UMAP"]], 1.1
  )
}

bench_repair <- function() {
  withr::local_options(embedqc.threads = settings$threads)
  cells <- embedqc::blood_cells
  utils::data("frey", package = "RnavGraphImageData", envir = environment())
  faces <- t(as.matrix(get("frey")))
  inputs <- list(
    `Blood cells` = list(x = cells$pcs, labels = cells$cluster),
    Digits = read_input("components"),
    `Simulated cells` = read_input("cells_10k"),
    Faces = list(x = principal_components(faces)),
    `Shifted digits` = read_input("shifted")
  )
  scores <- unname(Map(score_repair, names(inputs), inputs))
  table <- do.call(rbind, scores)
  table[] <- lapply(table, function(x) {
    if (is.double(x)) ifelse(is.na(x), "", sprintf("%.3f", x)) else paste(x)
  })
  writeLines(markdown_table(table), file.path(settings$folder, "repair.md"))
  rbind(
    do.call(rbind, lapply(scores, repair_targets)), shape_targets(),
    held_out_target("Blood cells", cells$halves),
    held_out_target("Digits", halves_of(read_input("pixels")$x)),
    held_out_target("Faces", halves_of(faces))
  )
}

bench_repair_speed <- function() {
  x <- read_input("shifted")$x
  umap <- measure_peer("umap2", x)
  tsne <- measure_peer("openTSNE", x)
  # The table of scores need not wait for it again.
  map_by("t-SNE", unname(x), function(x) tsne$value)
  file <- withr::local_tempfile()
  saveRDS(umap$value, file)
  steps <- list(bquote(repair_embedding(x, readRDS(.(file)))))
  ours <- measure_steps("shifted", steps, rounds = 1)[[1]]
  rbind(
    slowdown_row("Repair", ours, "uwot::umap2()", umap, 1),
    slowdown_row("Repair", ours, "openTSNE", tsne, 0.25)
  )
}

bench_repair_million <- function() {
  measure_repair <- function(input) {
    file <- withr::local_tempfile()
    saveRDS(map_by("UMAP", read_input(input)$x), file)
    steps <- list(
      quote(graph <- nearest_neighbors(x)["idx"]),
      bquote(better <- repair_embedding(x, readRDS(.(file)), graph = graph))
    )
    concerned <- quote(quality_table(better)$concerned)
    measure_steps(input, steps, concerned, rounds = 1)[[2]]
  }
  small <- measure_repair("cells_100k")
  large <- measure_repair("cells_1m")
  case <- sprintf(
    "Repair, given the graph; faults from %.1f%% to %.1f%%",
    100 * large$value[[1]], 100 * large$value[[2]]
  )
  rbind(
    slowdown_row(case, large, "a tenth", small, 15),
    memory_row(case, large, 4000)
  )
}
