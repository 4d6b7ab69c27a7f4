#' What you can pass as data and embeddings
#'
#' All scoring functions read `data`, `embeddings` and `labels` in the same way.
#' A clean input passes in silence. When something is left out or reordered, a
#' message says so, and an input that is broken or ambiguous stops with an error
#' before any scoring starts.
#'
#' @section Coordinates:
#' Each row is a point, and there must be at least three. You can pass:
#'
#' * a numeric or logical matrix, or a vector, which is one column;
#' * a data frame, tibble or data.table (see *Tables*);
#' * a matrix from the Matrix package, or a `DelayedMatrix`. A sparse one is
#'   never made dense;
#' * the result of an embedding method: see [embedding_coordinates()]. As an
#'   embedding, a `prcomp()` or `princomp()` result may have at most three
#'   components, because the more are kept, the closer any PCA scores to 1; take
#'   `pca$x[, 1:2]`.
#'
#' Every value must be finite. The cosine distance needs rows that are not all
#' zero, and the correlation distance rows that are not constant.
#'
#' `embeddings` is one of these or a list of them. The list's names label the
#' results and must differ.
#'
#' @section Distances:
#' A [dist] object, such as `cluster::daisy()` returns, is read where it lies in
#' memory and needs no `metric`. A square matrix or table of distances needs
#' `metric = "precomputed"` (for an embedding, `embedding_metric`). Row `i`
#' holds the distances from point `i`, so it need not be symmetric, and its
#' diagonal is ignored. `Inf` ranks last; missing and negative values are
#' errors.
#'
#' You get a warning when a matrix read as coordinates looks like distances
#' (unless you name a `metric`), or one read as distances looks like
#' similarities.
#'
#' @section Tables:
#' Numeric and logical columns are the coordinates. For the rest:
#'
#' | Column | Treatment |
#' |---|---|
#' | Unique text, such as barcodes | Names the rows, if they have no names |
#' | Other text, factors, dates | Left out |
#' | Nothing but missing values | Left out |
#' | Row numbers saved by `write.csv()` or pandas | Left out; name the rows |
#' | Whole numbers called `id`, `cluster` or the like | Kept, with a warning |
#' | Any other named column of 1 to N or 0 to N - 1 | Kept, with a warning |
#' | Numbers read as text, such as `"1,5"` | Error, with the likely cause |
#'
#' Saved row numbers are known by their place at the front and by the name that
#' readers give to an empty header: `X`, `...1`, `V1` or `Unnamed: 0`. `X`
#' before `Y`, or `V1` before `V2`, is a coordinate unless it is exactly 1 to N
#' or 0 to N - 1. Another `X` or `V1` is left out if it holds unique whole
#' numbers, and draws a warning if it only resembles row numbers. A matrix never
#' loses a column, so there row numbers only draw a warning.
#'
#' Labels that look like numbers, such as clusters or doses, should be a factor
#' with few levels. Of several columns of unique text, the one that shares names
#' with the other side matches the rows.
#'
#' @section Matching rows:
#' The data and each embedding must have equally many rows. Results always
#' follow the data's order.
#'
#' | Row names | Rows are matched |
#' |---|---|
#' | Identical | By position |
#' | Missing on one side, or just 1 to N or 0 to N - 1 | By position |
#' | Unique, and the same but for their order | By name, with a message |
#' | None in common | By position, with a message |
#' | Anything else | Not at all: an error |
#'
#' Names that differ only as [make.names()] changes them (`AAAC-1`, `AAAC.1`)
#' count as the same. Matching by position warns if the names give reason to
#' doubt it, as when only the embedding's row numbers are shuffled.
#'
#' `labels` has one value for each point, and none may be `NA` or `""`. Their
#' names, if unique, are matched like an embedding's row names.
#'
#' @section Single-cell objects:
#' `data` can be a Seurat object (version 4 or 5) or a `SingleCellExperiment`.
#' A message then tells what is compared with what.
#'
#' * `embeddings`: names of reductions, or a list of such names and of other
#'   embeddings. By default, every reduction of at most three columns.
#' * `reference`: the reduction or assay that stands for the data. Of a Seurat
#'   assay the `data` layer is read, or else `counts`; layers that are split by
#'   sample are joined.
#' * `reference_dims`: the reference's columns, by number or name. An assay's
#'   columns are its features.
#' * `labels`: may be the name of a metadata column.
#'
#' Without `reference`, the reduction, columns and metric are those that Seurat
#' logged when it made the maps; `reference_dims` and `metric` overrule the log.
#' If the maps were made in different ways, or not from a reduction, you are
#' asked for `reference`. Without a log, the reference is the whole reduction
#' called PCA, with Euclidean distance. Seurat logs only the latest `RunUMAP()`
#' on each reduction, so name the reference of an earlier map yourself. See
#' `vignette("single-cell")`. You get a warning if the log shows that the
#' reduction was computed again after the map.
#'
#' @section Conditions:
#' Errors, warnings and messages have the classes `embedqc_error`,
#' `embedqc_warning` and `embedqc_message`, so that
#' `suppressMessages(..., classes = "embedqc_message")` silences only these.
#'
#' @examples
#' # `Species` is left out of the data, and the shuffled map is matched by name.
#' flowers <- iris
#' rownames(flowers) <- paste0("flower", 1:150)
#' map <- prcomp(flowers[1:4])$x[sample(150), 1:2]
#' embedding_quality(flowers, map, threads = 2)
#'
#' # Distances as data, and a method's result as the embedding.
#' embedding_quality(eurodist, cmdscale(eurodist, eig = TRUE), threads = 2)
#' @name embedqc_inputs
NULL
