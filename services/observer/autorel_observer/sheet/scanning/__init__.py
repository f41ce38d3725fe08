"""From decoded pixels to the marks of a level page, dark on even paper."""
