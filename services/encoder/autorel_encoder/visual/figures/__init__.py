"""The layer of whole figures. Values are made anew for each category, since each may have its own scale."""
