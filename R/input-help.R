#' What you can pass as data and embeddings
#'
#' All scoring functions read their inputs in the same way. A message says what
#' was left out or reordered, a warning marks a guess, and a broken or ambiguous
#' input stops with an error before any scoring starts. [embedqc_options] says
#' how to silence or catch them.
#'
#' @section Coordinates and distances:
#' Each row is a point. Pass a numeric or logical matrix or vector, a data
#' frame, a matrix from Matrix, DelayedArray or BPCells (sparse stays sparse),
#' or a method's result (see [embedding_coordinates()]). Values must be finite.
#' `embeddings` is one of these or a named list of them.
#'
#' A [dist] holds distances of any kind. A square matrix or table of distances
#' needs `metric = "precomputed"` (for an embedding, `embedding_metric`). Its
#' row `i` holds the distances from point `i`, its diagonal is ignored, and
#' `Inf` ranks last.
#'
#' @section Tables:
#' Numeric and logical columns are the coordinates, except for identifiers:
#'
#' | Column | Treatment |
#' |---|---|
#' | Unique text, such as barcodes | Names the rows |
#' | Other text, factors, dates, empty columns | Left out |
#' | A few whole numbers as text, beside fractions | Left out, as labels |
#' | Other numbers as text, such as `"1,5"` | Error |
#' | Row numbers saved by `write.csv()` or pandas | Left out; name the rows |
#' | Numbers that are the other side's row names | Left out; name the rows |
#' | 1 to N, or whole numbers called `id` or `cluster` | Kept, with a warning |
#'
#' Leading whole numbers that all differ, before two or more columns of
#' fractions, look like identifiers. If the other side has them too, they are
#' left out and name the rows. If not, they are kept, with a warning. So is a
#' column that only resembles the row numbers left by a sort or a filter.
#'
#' @section Matching rows:
#' Results follow the data's order.
#'
#' | Row names | Rows are matched |
#' |---|---|
#' | Missing on one side, or just 1 to N or 0 to N - 1 | By position |
#' | The data's, in any order and with any further points | By name |
#' | The same but for a shared prefix or suffix, or [make.names()] | By name |
#' | None in common | By position, with a warning |
#' | Anything else | Not at all: an error |
#'
#' `labels`, `groups` and `within` are matched in the same way. Each is a vector
#' without `NA` or `""`, a table of identifiers and labels, or the name of a
#' metadata column where a single-cell object is given.
#'
#' @section Single-cell objects:
#' With a Seurat object (version 4 or 5) or a `SingleCellExperiment` as `data`,
#' a message tells what is compared with what.
#'
#' * `embeddings`: names of reductions, or a list of such names and of other
#'   embeddings. By default, every reduction of at most three columns.
#' * `reference`: the reduction or assay that stands for the data. Of a Seurat
#'   assay the `data` layer is read, or else `counts`.
#' * `reference_dims`: its columns or features, by number or name.
#'
#' By default the reduction, columns and metric are those that Seurat logged for
#' the maps, or else the whole PCA and Euclidean distance. That distance also
#' serves when maps differ only in their metric. The log misses some steps, such
#' as `IntegrateLayers()`, so only naming the `reference` yourself is certain.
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
