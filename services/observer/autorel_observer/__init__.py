"""The observer: pictures in, cells of measured objects out."""
