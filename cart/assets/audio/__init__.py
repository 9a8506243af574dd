"""Music, effects and samples.

MML goes through `scanner`, `score` (commands), `perform` (notes on frames) and `stream` (bytes for
the Z80 driver).
"""
