"""The traits of a category of figures. Values are made for that category, since each may have its own scale."""
