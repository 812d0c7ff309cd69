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

categories: {}
