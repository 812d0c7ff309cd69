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

# A finding's confidence is sigmoid(bias + the sum of weight x score). Within a category the first voter draws the box.
categories:
  T1:
    bias: -6.0
    threshold: 0.75
    voters:
      glyph_twins.copied: {weight: 1.0, threshold: 3.0, adaptive: false}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
  T2:
    bias: -6.0
    voters:
      pdf_signature.overwritten: {weight: 10.5, adaptive: false}
      pdf_revisions.overwritten: {weight: 9.5, adaptive: false}
      pdf_hidden_text.overwritten: {weight: 9.2, adaptive: false}
      pdf_overlay.overwritten: {weight: 9.2, adaptive: false}
      pdf_odd_value.overwritten: {weight: 1.0, threshold: 3.0, adaptive: false}
      pdf_content.contradiction: {weight: 7.2, adaptive: false}
      pdf_content.involved: {weight: 2.0, adaptive: false}
      ocr_content.contradiction: {weight: 5.4, adaptive: false, on_suspicion: true}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
      pdf_signature.broken: {weight: 8.5, adaptive: false}
  T3:
    bias: -6.0
    voters:
      pdf_signature.inserted: {weight: 9.0, adaptive: false}
      pdf_revisions.inserted: {weight: 8.4, adaptive: false}
      pdf_overlay.inserted: {weight: 8.4, adaptive: false}
      pdf_odd_value.inserted: {weight: 1.0, threshold: 3.0, adaptive: false}
      pdf_content.involved: {weight: 2.0, adaptive: false}
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
  T4:
    bias: -6.0
    voters:
      pdf_signature.erased: {weight: 9.5, adaptive: false}
      pdf_revisions.erased: {weight: 8.2, adaptive: false}
      pdf_hidden_text.erased: {weight: 8.0, adaptive: false}
      pdf_overlay.erased: {weight: 8.0, adaptive: false}
  T5:
    bias: -6.0
    voters:
      pdf_overlay.spliced: {weight: 8.2, adaptive: false}
  T6: {bias: -6.0, voters: {}}
  T7: {bias: -6.0, voters: {}}
  T8:
    bias: -6.0
    voters:
      provenance.generated: {weight: 10.5, adaptive: false}
  T9:
    bias: -6.0
    voters:
      ocr_content.involved: {weight: 1.2, adaptive: false, on_suspicion: true}
      provenance.edited: {weight: 8.8, adaptive: false}
