"""From the pictures of a request to clean panels.

`requests` finds the blocks in each form of request. `snapping` fits their boxes to what is drawn, `labels` reads their
print, `lifting` takes the drawings off their cards, and `registering` brings the options to the matrix's scale
and place. `pairing` makes panels of both blocks, and `surroundings` reads a pattern that runs on through the blank.
"""
