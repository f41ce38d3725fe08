"""Puts the two blocks of a puzzle on a page."""

from random import Random

from autorel_lab.drawing.svg import element, rendered
from autorel_lab.sheets.blocks import matrix_block, option_block
from autorel_lab.sheets.furniture import furniture
from autorel_lab.sheets.sheet import Item, Sheet
from autorel_lab.sheets.style import Style


def compose(item: Item, style: Style, longest: int | None = None) -> Sheet:
    """`longest` sets the picture's longer side in pixels, in place of the style's size of a cell."""
    blocks = [(matrix_block(item, style), 1.0)] if item.cells else []
    blocks += [(option_block(item, style), style.option_scale)] if item.options else []
    along = 1 if style.options_at in ("left", "right") else 1j
    sizes = [block.size * scale for block, scale in blocks]
    lengths = [size.real if along == 1 else size.imag for size in sizes]
    breadths = [size.imag if along == 1 else size.real for size in sizes]
    across, length, breadth = 1j / along, sum(lengths) + style.distance * (len(blocks) - 1), max(breadths)
    left, top, right, bottom = style.margins
    corner, inner = complex(left, top), length * along + breadth * across
    page = corner + inner + complex(right, bottom)

    svg, slots, done = _background(style, page), [], 0.0
    if style.furniture is not None:
        svg += furniture(Random(style.furniture), style, corner, corner + inner, page)
    for (block, scale), own, wide in zip(blocks, lengths, breadths, strict=True):
        start = length - done - own if style.options_at in ("left", "above") else done
        at = corner + start * along + (breadth - wide) * across * style.alignment
        svg += element("g", block.svg, transform=f"translate({at.real:.4f} {at.imag:.4f}) scale({scale})")
        slots.append([slot.moved(scale, at) for slot in block.slots])
        done += own + style.distance
    if style.divider and len(blocks) > 1:
        at = corner + along * (lengths[style.options_at in ("left", "above")] + style.distance / 2)
        path = f"M{at.real:.3f} {at.imag:.3f}l{breadth * across.real:.3f} {breadth * across.imag:.3f}"
        svg += element("path", d=path, stroke=style.print_colour, stroke_width=0.01)

    scale = longest / max(page.real, page.imag) if longest else style.side
    image = rendered(svg, page.real, page.imag, scale, style.font)
    return Sheet(image, slots[0] if item.cells else [], slots[-1] if item.options else []).moved(image, scale)


def _background(style: Style, page: complex) -> str:
    stops = "".join(element("stop", offset=at, stop_color=colour) for at, colour in enumerate(style.background))
    fill = style.background[0] if len(set(style.background)) == 1 else "url(#page)"
    paper = element("rect", width=page.real + 1, height=page.imag + 1, fill=fill)
    return element("linearGradient", stops, id="page", x2=0, y2=1) + paper
