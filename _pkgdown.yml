destination: .build/site

template:
  bootstrap: 5

reference:
  - title: Check a map
    contents:
      - check_embedding
      - write_report
      - add_quality
      - methods_text
      - tune_embedding
      - best_embedding
  - title: Score embeddings
    contents:
      - embedding_quality
      - neighbor_quality
      - cluster_quality
      - reliability_test
      - nearest_neighbors
      - geodesic_dissimilarity
      - distance_quality
      - coranking_matrix
  - title: Look things up
    contents:
      - embedqc_criteria
      - embedqc_inputs
      - embedqc_files
      - embedqc_options
  - title: Read results
    contents:
      - quality_table
      - quality_curves
      - point_quality
      - group_curves
      - group_quality
      - quality_findings
      - compare_embeddings
      - merge_quality
      - select_embeddings
      - coranking_blocks
      - as_embedding_quality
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
    contents: [embedqc, single-cell, large-data]
  - title: The papers
    navbar: The papers
    contents: [lee-verleysen, torres-fu]
