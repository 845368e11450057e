"""The shapes of pieces, in lane widths. They matter to pictures and warnings, not to the rules."""
