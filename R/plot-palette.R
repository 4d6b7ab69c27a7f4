# The colors of all plots and of the report, chosen for color-blind readers.

# Okabe and Ito's, without the yellow that vanishes on white and the black and
# gray of reference lines.
embedding_colors <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
)
embedding_styles <- list(
  colour = embedding_colors, fill = embedding_colors,
  linetype = rep(c("solid", "42", "11"), each = 6),
  # One more than two rounds of colors, so that later rounds pair them anew.
  shape = c(16, 17, 15, 18, 8, 3, 1, 2, 0, 5, 6, 4, 7)
)
accent_color <- embedding_colors[[2]]

# For what only gives context: a random map or no island, and the yardstick.
context_colors <- c("#8B95A1", "#566170")

fault_color <- "#B2182B"
grade_colors <- c(
  sound = "#1B6E3C", flawed = "#B35900", unfit = fault_color,
  ungraded = "gray40"
)

# Paul Tol's muted colors and three of Okabe and Ito's. No dozen colors are safe
# for everyone, so groups are also named on the map.
group_colors <- c(
  "#332288", "#E69F00", "#44AA99", "#CC6677", "#88CCEE", "#117733", "#882255",
  "#DDCC77", "#0072B2", "#999933", "#AA4499", "#D55E00"
)

# For ordered classes. They darken steadily, so any color vision sees the order.
class_colors <- c("#C5D5E4", "#E9B44C", "#DD6B3D", "#A12F65", "#2A1155")
