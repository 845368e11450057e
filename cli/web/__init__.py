"""The local page of `tabletop ui`: a second front end on the public library."""
