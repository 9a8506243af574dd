"""`koma lsp`. `server` speaks the protocol, `workspace` builds, and the rest answer."""
