"""`koma dap`: the Debug Adapter Protocol, as a front on a session."""
