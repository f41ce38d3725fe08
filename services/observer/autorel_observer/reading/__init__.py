"""From panels to objects, whatever the style of the drawing.

`scenes` holds what is worked out once of each panel. Each of the `views` takes a panel apart in one way. `measuring`
describes any part, `forms` compares the parts with each other, and `describing` makes the observation's objects.
"""
