#' @param bytes Number: the memory that is needed.
#' @param what String: what needs it, to begin a sentence.
#' @param advice String: the way out, in cli's markup.
#' @noRd
check_allocation <- function(bytes, what, advice) {
  limit <- max_bytes()
  size <- function(x) format(structure(x, class = "object_size"), "auto", "IEC")
  abort_if(
    bytes > limit, "too_large",
    "{what} needs {size(bytes)} of memory; the limit is {size(limit)}.",
    i = advice,
    i = "{.code options(embedqc.max_bytes = )} raises the limit."
  )
}

max_bytes <- function() {
  limit <- getOption("embedqc.max_bytes", 2^31)
  arg <- "options(embedqc.max_bytes)"
  if (identical(limit, Inf)) limit else check_number(limit, arg = arg)
}
