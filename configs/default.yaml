config_version: 1
profile: default

funnel:
  vote: logistic
  loose_k: 1.0
  min_agreeing: 1
  nms_iou: 0.4
  merge_iou: 0.6
  min_side: 6
  max_margin_share: 0.3
  high_risk: 0.95

# A finding's confidence is sigmoid(bias + the sum of weight x score), and it is reported from 0.5.
# Within a category the first voter draws the box. docs/accuracy.md says how the numbers were set.
categories:
  T1:
    bias: -7.2
    voters:
      glyph_twins.copied: {weight: 0.97, threshold: 3.0, adaptive: false}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
  T2:
    bias: -11.4
    voters:
      pdf_signature.overwritten: {weight: 15.9, adaptive: false}
      pdf_revisions.overwritten: {weight: 14.9, adaptive: false}
      pdf_hidden_text.overwritten: {weight: 14.6, adaptive: false}
      pdf_overlay.overwritten: {weight: 14.6, adaptive: false}
      pdf_odd_value.overwritten: {weight: 1.9, threshold: 3.0, adaptive: false}
      pdf_content.contradiction: {weight: 13.2, adaptive: false}
      pdf_content.involved: {weight: 3.8, adaptive: false}
      localiser.overwritten: {weight: 1.53, threshold: 6.0, adaptive: false}
      glyph_twins.typed: {weight: 0.3, threshold: 5.0, adaptive: false}
      ocr_content.contradiction: {weight: 10.8, adaptive: false, on_suspicion: true}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
      pdf_signature.broken: {weight: 13.9, adaptive: false}
  T3:
    bias: -7.9
    voters:
      pdf_signature.inserted: {weight: 11.5, adaptive: false}
      pdf_revisions.inserted: {weight: 10.8, adaptive: false}
      pdf_overlay.inserted: {weight: 10.8, adaptive: false}
      pdf_odd_value.inserted: {weight: 1.32, threshold: 3.0, adaptive: false}
      pdf_content.involved: {weight: 2.6, adaptive: false}
      localiser.inserted: {weight: 1.08, threshold: 6.0, adaptive: false}
      localiser.marked: {weight: 0.98, threshold: 6.0, adaptive: false}
      glyph_twins.typed: {weight: 0.1, threshold: 5.0, adaptive: false}
      jpeg_lattice: {weight: 0.08, threshold: 2.0, adaptive: false}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
  T4:
    bias: -14.8
    voters:
      pdf_signature.erased: {weight: 18.3, adaptive: false}
      pdf_revisions.erased: {weight: 17.0, adaptive: false}
      pdf_hidden_text.erased: {weight: 16.8, adaptive: false}
      pdf_overlay.erased: {weight: 16.8, adaptive: false}
      localiser.erased: {weight: 1.92, threshold: 6.0, adaptive: false}
  T5:
    bias: -8.1
    voters:
      pdf_overlay.spliced: {weight: 10.3, adaptive: false}
      page_seams: {weight: 1.24, threshold: 3.0, adaptive: false}
  T6:
    bias: -12.5
    voters:
      watermark_ghost: {weight: 1.6, threshold: 3.0, adaptive: false}
  T7:
    bias: -8.3
    voters:
      pitch_break: {weight: 1.05, threshold: 5.5, adaptive: false}
      localiser.respaced: {weight: 1.16, threshold: 6.0, adaptive: false}
      jpeg_lattice: {weight: 0.08, threshold: 2.0, adaptive: false}
  T8:
    bias: -4.0
    voters:
      provenance.generated: {weight: 8.5, adaptive: false}
      generated_texture: {weight: 1.0, threshold: 1.0, adaptive: false}
      canvas_size: {weight: 3.0, adaptive: false}
  T9:
    bias: -11.6
    voters:
      localiser.generated: {weight: 1.54, threshold: 6.0, adaptive: false}
      jpeg_lattice: {weight: 0.1, threshold: 2.0, adaptive: false}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
      provenance.edited: {weight: 15.8, adaptive: false}
