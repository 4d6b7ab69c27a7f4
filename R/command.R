# The command line behind exec/embedqc. Results go to standard output, and all
# else to standard error.

#' @param arguments Character vector.
#' @return The exit status.
#' @noRd
run_command <- function(arguments) {
  withr::local_options(embedqc.in_shell = TRUE)
  said <- character()
  tell <- function(prefix, condition) {
    text <- paste0(prefix, command_wording(condition))
    said <<- c(said, text)
    writeLines(text, stderr())
  }
  tryCatch(
    withCallingHandlers(
      run_check_command(parse_command(arguments), function() said),
      embedqc_message = function(message) {
        tell("", message)
        invokeRestart("muffleMessage")
      },
      warning = function(warning) {
        tell("Warning: ", warning)
        invokeRestart("muffleWarning")
      }
    ),
    error = function(error) {
      tell("Error: ", error)
      2L
    },
    interrupt = function(interrupt) 130L
  )
}

#' A condition's text, with R's arguments under their names on the command line
#' @param condition A condition.
#' @noRd
command_wording <- function(condition) {
  text <- trimws(cli::ansi_strip(conditionMessage(condition)))
  known <- command_options()
  flags <- ifelse(known$short == "", paste0("--", rownames(known)), known$short)
  names <- c(
    data = "DATA", embeddings = "EMBEDDING", embedding = "EMBEDDING",
    features = "--features", which = "--features",
    stats::setNames(flags, known$argument)[!known$read %in% c("", "columns")]
  )
  for (name in names(names)) {
    text <- gsub(paste0("`", name, "`"), names[[name]], text, fixed = TRUE)
  }
  text
}

#' @param command List from `parse_command()`.
#' @param said Function that gives the messages and warnings so far.
#' @noRd
run_check_command <- function(command, said) {
  if (!is.null(command$answer)) {
    writeLines(command$answer)
    return(0L)
  }
  inputs <- c(command$arguments, features = command$features)
  prepare_folder(command$out, inputs, command$outputs)
  arguments <- command$arguments
  marked <- names(command$columns)
  arguments[marked] <- Map(with_columns, arguments[marked], command$columns)
  repairs <- command$verb == "repair"
  names(arguments)[1:2] <- ""
  run <- if (repairs) repair_embedding else check_embedding
  check <- do.call(run, arguments[lengths(arguments) > 0])
  judged <- quality_table(check)[if (repairs) 2 else TRUE, ]
  outcomes <- judge_requirements(command$requirements, judged)
  write_outputs(check, command, outcomes, said())
  readers <- "(quality_findings|island_quality)[(][)]"
  writeLines(gsub(readers, "summary.json", format(check)))
  failed <- outcomes[!outcomes$met, ]
  writeLines(sprintf(
    "Requirement %s is not met by %s: its value is %s.",
    failed$requirement, quote_text(failed$embedding),
    vapply(failed$value, format, "")
  ))
  as.integer(nrow(failed) > 0)
}

#' @param requirements Data frame from `parse_requirements()`.
#' @param table Data frame from `quality_table()`.
#' @return A row for each requirement and embedding. A score of `NA` fails.
#' @noRd
judge_requirements <- function(requirements, table) {
  lacking <- setdiff(requirements$score, names(table))
  abort_if(
    length(lacking) > 0, "usage",
    "--require names {list_names(lacking)}, which this check does not have.",
    i = "Scores of groups need --labels, and stresses finite distances."
  )
  rules <- requirements[rep(seq_len(nrow(requirements)), each = nrow(table)), ]
  value <- do.call(c, lapply(unname(table[requirements$score]), as.list))
  met <- Map(function(test, value, limit) {
    limit <- if (is.factor(value)) limit else as.double(limit)
    isTRUE(match.fun(test)(value, limit))
  }, rules$test, value, rules$limit)
  list2DF(list(
    requirement = rules$text,
    embedding = rep(table$embedding, nrow(requirements)),
    value = lapply(value, as.vector), met = as.logical(met)
  ))
}
