format_printed <- function(x) capture.output(print(x))

# Before format 3, a result did not keep what was inferred about its input.
as_saved_in <- function(folder, objects) {
  if (!basename(folder) %in% c("format-1", "format-2")) {
    return(objects)
  }
  lapply(objects, function(x) {
    if (inherits(x, "embedqc_result")) x$data$inferred <- NULL
    x
  })
}

for (folder in list.dirs(test_path("fixtures"), recursive = FALSE)) {
  test_that(paste("objects saved in", basename(folder), "read as new ones"), {
    old <- readRDS(file.path(folder, "objects.rds"))
    new <- as_saved_in(folder, quietly(fixture_objects()))
    same <- function(read, names) {
      expect_equal(lapply(old[names], read), lapply(new[names], read))
    }
    curves <- c("sampled", "half", "converted")
    same(quality_table, c(curves, "dissimilarity"))
    released <- c(
      "embedding", "stress", "scaled_stress", "sammon_stress", "pearson",
      "spearman", "triplet_accuracy"
    )
    same(function(d) quality_table(d)[released], "distances")
    same(function(d) point_quality(d)$triplet_accuracy, "distances")
    expect_output(print(old$distances), sprintf(
      "%.4f", quality_table(new$distances)$spearman[[1]]
    ))
    same(quality_curves, curves)
    same(point_quality, c("sampled", "half", "dissimilarity"))
    same(function(q) group_curves(q, 1:120 %% 2), c("sampled", "half"))
    same(compare_embeddings, "sampled")
    same(function(m) coranking_blocks(m, 10), "matrix")
    same(format_printed, setdiff(names(old), "distances"))
    for (name in setdiff(names(old), "metric")) {
      expect_s3_class(autoplot(old[[name]]), "ggplot")
    }
    expect_equal(
      quality_table(fixture_call(embedding_quality, metric = old$metric)),
      quality_table(fixture_call(embedding_quality, metric = new$metric))
    )

    rest <- fixture_call(embedding_quality, points = 61:120)
    expect_equal(merge_quality(old$half, rest), fixture_call(embedding_quality))
  })

  test_that(paste("keys saved in", basename(folder), "match named groups"), {
    old <- readRDS(file.path(folder, "keyed.rds"))
    groups <- stats::setNames(1:120 %% 2, rownames(fixture_data))
    expect_equal(
      quietly(group_curves(old, rev(groups))),
      group_curves(fixture_keyed(), unname(groups))
    )
  })

  test_that(paste("a checkpoint saved in", basename(folder), "resumes"), {
    copy <- withr::local_tempdir()
    files <- list.files(folder, "^embedqc-checkpoint", full.names = TRUE)
    file.copy(files, copy, copy.mode = FALSE)
    for (done in c("48", "100")) {
      expect_message(
        resumed <- fixture_sampled(checkpoint = copy),
        paste0(done, "\\s+of\\s+100")
      )
      expect_equal(resumed, fixture_sampled())
    }
  })
}

# A result as it was before maps were graded.
without_islands <- function(q) {
  q$measures$islands <- NULL
  q$runs[c("verdict", "concerned")] <- NULL
  for (name in names(q$embeddings)) {
    q$embeddings[[name]]$tallies$islands <- NULL
  }
  q
}

for (file in Sys.glob(test_path("fixtures", "*", "kinds.rds"))) {
  test_that(paste("each kind in", basename(dirname(file)), "reads as new"), {
    old <- readRDS(file)
    new <- as_saved_in(dirname(file), quietly(fixture_kinds()))
    same <- function(read, names = base::names(new)) {
      expect_equal(lapply(old[names], read), lapply(new[names], read))
    }
    # What was saved with them, they have in full. What they lack is NA.
    added <- c("verdict", "concerned", "concerned_sd", "island", "fault")
    saved <- function(read) {
      function(q) read(q)[!names(read(q)) %in% c(added, "rank")]
    }
    same(saved(quality_table))
    same(saved(point_quality), setdiff(names(new), "tuning"))
    same(function(q) quality_table(q, "Q_NX")$rank, "check")
    same(function(q) {
      found <- quality_findings(q)
      as.list(found[found$grade == "caution", ])
    }, c("clusters", "check"))
    if (basename(dirname(file)) == "format-2") {
      for (name in c("clusters", "check", "tuning")) {
        expect_true(all(is.na(quality_table(old[[name]])$verdict)))
      }
      expect_true(all(is.na(point_quality(old$check)[c("island", "fault")])))
      none <- island_quality(new$check)[0, ]
      expect_identical(island_quality(old$check), none)
      expect_match(format(old$check)[[1]], "not graded.*earlier version")
      new <- lapply(new, without_islands)
    }
    same(quality_table)
    same(format_printed)
    same(point_quality, setdiff(names(new), "tuning"))
    same(quality_curves, c("neighbors", "check"))
    for (read in c(group_quality, pair_quality, quality_findings)) {
      same(read, c("clusters", "check"))
    }
    same(best_embedding, "tuning")
    same(function(check) report_page(report_content(check)), "check")
    for (result in old) {
      expect_s3_class(autoplot(result), "ggplot")
    }
  })
}

test_that("verdicts and repairs of format 3 read as they did when saved", {
  saved <- readRDS(test_path("fixtures", "format-3", "verdicts.rds"))
  for (then in saved) {
    now <- verdict_readings(then$result)
    expect_equal(Map(`[`, now, lapply(then$readings, names)), then$readings)
    expect_match(view_texts(then$result), "sound|flawed|unfit", all = FALSE)
  }
  repair <- saved$repair$result
  again <- quiet_check(island_scene(300)$x, repair)
  expect_equal(quality_table(again)$Q_NX, quality_table(repair)$Q_NX[[2]])
})

test_that("results of format 1 give the numbers that they gave when saved", {
  folder <- test_path("fixtures", "format-1")
  old <- readRDS(file.path(folder, "objects.rds"))
  for (then in readRDS(file.path(folder, "readings.rds"))) {
    now <- eval(then$call, old)
    if (inherits(now, "embedqc_differences")) {
      now <- as.data.frame(now)
    }
    expect_equal(now[seq_along(then$value)], then$value, tolerance = 1e-12)
  }
})

test_that("a result of format 1 joins one that has newer measures", {
  old <- readRDS(test_path("fixtures", "format-1", "objects.rds"))$distances
  added <- fixture_call(distance_quality, maps = list(c = fixture_data[, 6:5]))
  table <- quality_table(merge_quality(old, added))
  expect_identical(is.na(table$nonmetric_stress), c(TRUE, TRUE, FALSE))
  expect_identical(table$stress[1:2], quality_table(old)$stress)
})
