%YAML 1.1
---
a: &x {b: !!int "1", c: [yes, ~, 0x10, 1_0.5e3, "\N\u00e9"]}
d:
  <<: [*x, {e: !!binary d2Vi}]
  ? f
  g: 'it''s'
  h: |-
    text
...
--- # note
items:
- a
-
- b: >
    c
kind: List
