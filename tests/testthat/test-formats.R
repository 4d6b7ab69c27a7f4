for (folder in list.dirs(test_path("fixtures"), recursive = FALSE)) {
  test_that(paste("objects saved in", basename(folder), "read as new ones"), {
    old <- readRDS(file.path(folder, "objects.rds"))
    new <- fixture_objects()
    same <- function(read, names) {
      expect_equal(lapply(old[names], read), lapply(new[names], read))
    }
    curves <- c("sampled", "half", "converted")
    same(quality_table, c(curves, "dissimilarity", "distances"))
    same(quality_curves, curves)
    same(point_quality, c("sampled", "half", "dissimilarity"))
    same(function(q) group_curves(q, 1:120 %% 2), c("sampled", "half"))
    same(compare_embeddings, "sampled")
    same(function(m) coranking_blocks(m, 10), "matrix")
    same(function(x) capture.output(print(x)), names(old))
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
    file.copy(checkpoint_path(folder), copy, copy.mode = FALSE)
    expect_length(read_checkpoint(copy)$tally$points, 48)
    expect_silent(resumed <- fixture_sampled(checkpoint = copy))
    expect_equal(resumed, fixture_sampled())
  })
}
