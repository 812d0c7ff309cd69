# Section 4 of the ForgeGuard paper, with its constants and weights. docs/signals.md gives each signal's units.
config_version: 1
profile: paper
earliest_date: 2018-09-23

funnel:
  vote: agreement
  loose_k: 1.0
  min_agreeing: 2
  nms_iou: 0.4
  merge_iou: 0.6
  min_side: 15
  max_margin_share: 0.3
  high_risk: 0.75

categories:
  T1:
    k: 2.5
    threshold: 0.35
    voters:
      block_dct: {weight: 0.40, threshold: 1.523}  # cosine 0.97
      orb_matches: {weight: 0.35, threshold: 8}
      patch_match: {weight: 0.25, threshold: 44.6}  # L2 distance 12
  T2:
    k: 1.8
    threshold: 0.35
    voters:
      font_metrics: {weight: 0.35, threshold: 2.5}
      error_level: {weight: 0.35}
      stroke_variance: {weight: 0.20, threshold: 6.0}
      double_edges: {weight: 0.10, threshold: 2.0}
  T3:
    k: 1.5
    threshold: 0.35
    voters:
      jpeg_ghost: {weight: 0.45, threshold: 8.0}
      noise_distance: {weight: 0.35, threshold: 2.5}
      gradient_direction: {weight: 0.20, threshold: 0.4}
      pasted_marks: {weight: 0.10, threshold: 6.0, adaptive: false}  # supplementary; the paper gives it no weight
  T4:
    k: 2.0
    threshold: 0.35
    voters:
      background_texture: {weight: 0.35, threshold: 3.0}
      smoothness: {weight: 0.30, threshold: 1.0}  # residual 2.0 and deviation 1.5
      dct_flatness: {weight: 0.25, threshold: 0.4}  # under 60% of the page's
      fill_repeats: {weight: 0.10}
  T5:
    k: 2.2
    threshold: 0.35
    voters:
      grid_phase: {weight: 0.40, threshold: 0.785}  # pi / 4
      font_clusters: {weight: 0.30, threshold: 1.0}
      chroma_clusters: {weight: 0.20, threshold: 0.8}
      seam_lines: {weight: 0.10, threshold: 0.7, adaptive: false}
  T6:
    k: 1.5
    threshold: 0.35
    voters:
      spectral_holes: {weight: 0.50, threshold: 0.5}
      entropy_loss: {weight: 0.30, threshold: 6.5}  # 1.5 bits
      watermark_texture: {weight: 0.20, threshold: 0.5}
  T7:
    k: 2.5
    threshold: 0.35
    voters:
      word_gaps: {weight: 0.40, threshold: 2.5}
      letter_gaps: {weight: 0.35, threshold: 2.5}
      baseline: {weight: 0.15, threshold: 3.0}
      kerning: {weight: 0.10, threshold: 2.5}
  T8:
    threshold: 0.35
    voters:
      wavelet_floor: {weight: 0.30, threshold: 2.368, adaptive: false}  # outside 0.3 to 8.0
      radial_spectrum: {weight: 0.25, threshold: 6.0, adaptive: false}
      bare_metadata: {weight: 0.15, threshold: 2, adaptive: false}
      halftone: {weight: 0.10, threshold: 0.25, adaptive: false}
      text_regularity: {weight: 0.10, threshold: 0.95, adaptive: false}  # variation under 0.05
      generated_crops: {weight: 0.10, threshold: 6.0, adaptive: false}
  T9:
    k: 1.5
    threshold: 0.35
    voters:
      field_noise: {weight: 0.35, threshold: 1.0}  # half or double
      field_font: {weight: 0.30, threshold: 3.0}
      inpainted_fields: {weight: 0.20, threshold: 6.0, adaptive: false}
      field_format: {weight: 0.10, threshold: 1, adaptive: false}
      copy_residue: {weight: 0.05, threshold: 1.523}
