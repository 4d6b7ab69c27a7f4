destination: .build/site

template:
  bootstrap: 5

reference:
  - title: Start here
    desc: Check and repair a map, read and share the verdict, and choose a method's settings.
    contents:
      - check_embedding
      - repair_embedding
      - add_embedding
      - quality_findings
      - island_quality
      - feature_quality
      - write_report
      - methods_text
      - tune_embedding
      - best_embedding
  - title: Get the scores
    contents:
      - quality_table
      - point_quality
      - group_quality
      - add_quality
  - title: Look things up
    contents:
      - embedqc_criteria
      - embedqc_inputs
      - embedqc_files
      - embedqc_options
  - title: The papers' measures
    contents:
      - embedding_quality
      - geodesic_dissimilarity
      - coranking_matrix
      - coranking_blocks
      - as_embedding_quality
  - title: The parts of a check, and other scores
    contents:
      - neighbor_quality
      - cluster_quality
      - distance_quality
      - reliability_test
      - nearest_neighbors
  - title: More ways to read results
    contents:
      - quality_curves
      - group_curves
      - compare_embeddings
      - merge_quality
      - select_embeddings
  - title: Plot
    contents:
      - starts_with("plot_")
      - autoplot.embedqc_result
  - title: Prepare inputs
    contents:
      - geodesic_distances
      - embedding_coordinates
  - title: Reproduce the papers
    contents:
      - starts_with("embed_")
      - hollow_sphere
      - pnl_mixture
      - mnist_digits
      - blood_cells

articles:
  - title: Guides
    navbar: ~
    contents: [embedqc, repair, single-cell, large-data]
  - title: The papers
    navbar: The papers
    contents: [lee-verleysen, torres-fu]
