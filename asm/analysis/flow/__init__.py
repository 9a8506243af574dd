"""Follows control flow through an assembled program, and infers what each routine does.

`graph` decodes the program into steps. `walk` runs one routine on the abstract `values` until
nothing changes, and `summary` turns that into the `Routine` that its callers apply. `routines`
orders the walks, callees first, and after an edit repeats only those that meet its `changes`.
`banks` then works from callers to callees. `lifetimes` has the short searches that findings make.
Where flow cannot be followed, a value is *unsure*, and nothing is reported about it.
"""
