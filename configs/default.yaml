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

categories:
  T1: {bias: -6.0, voters: {}}
  T2: {bias: -6.0, voters: {}}
  T3: {bias: -6.0, voters: {}}
  T4: {bias: -6.0, voters: {}}
  T5: {bias: -6.0, voters: {}}
  T6: {bias: -6.0, voters: {}}
  T7: {bias: -6.0, voters: {}}
  T8: {bias: -6.0, voters: {}}
  T9: {bias: -6.0, voters: {}}
