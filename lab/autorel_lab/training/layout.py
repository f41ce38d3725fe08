"""The recipe of the layout network."""

from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from autorel_lab.training.pages import Truth, random_page, seen
from autorel_lab.training.recipe import Arrays, Batch, Recipe
from autorel_observer.layout.network import NAME, SIDE, SPOTS, STRIDE, USUAL_SIZE, Channel, LayoutNetwork
from autorel_observer.panels import Pixels

FILE_BYTES = 20_000
"""Pages are kept as JPEG files of at most this size, so that all of them fit in memory."""
MOST_BOXES = 112
SPREAD = 0.16
"""Of a box's peak, as a share of the box."""
WEIGHTS = {Channel.BLANK: 1.5, Channel.FRAMED: 0.3, Channel.LABELLED: 0.3, Channel.ANALOGY: 0.5, Channel.X: 0.4,
           Channel.Y: 0.4, Channel.WIDTH: 1.5, Channel.HEIGHT: 1.5}  # fmt: skip
"""Of each channel in the loss, where it is not 1."""


def draw(rng: np.random.Generator, count: int) -> Arrays:
    """Each page is seen twice: whole, and from close by."""
    source = Random(int(rng.integers(2**62)))
    pages = (random_page(source) for _ in range(-(-count // 2)))
    views = [seen(source, page, close) for page in pages for close in (False, True)][:count]
    return {
        "file": np.stack([_file(pixels) for pixels, _, _ in views]),
        "boxes": np.stack([_table(boxes) for _, boxes, _ in views]),
        "turn": np.array([turn for _, _, turn in views]),
    }


def _file(pixels: Pixels) -> Pixels:
    files = (cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1] for quality in (92, 75, 40, 5))
    file = next(each for each in files if len(each) <= FILE_BYTES)
    return np.pad(file, (0, FILE_BYTES - len(file)))


def _table(boxes: list[Truth]) -> NDArray[np.float32]:
    """A row of channels for each box, with its centre and size in pixels. Unused rows are no cell and no option."""
    table = np.zeros((MOST_BOXES, Channel.TURN), np.float32)
    table[:, Channel.WIDTH : Channel.LABEL_X] = 1
    for row, (slot, is_option, is_blank, is_analogy) in zip(table, boxes, strict=False):
        flags = not is_option, is_option, is_blank, slot.framed, bool(slot.label_size), is_analogy
        pairs = np.array([slot.centre, slot.size, slot.label_centre - slot.centre, slot.label_size]).view(float)
        row[:] = [*flags, *pairs[:4], *pairs[4:] / np.tile(pairs[2:4], 2)]
    return table


def assess(network: nn.Module, batch: Batch) -> dict[str, Tensor]:
    boxes, upright = batch["boxes"].clone(), (batch["turn"] == 0)[:, None, None]
    pages = torch.from_numpy(np.stack([_jittered(file, own) for file, own in zip(batch["file"], boxes, strict=True)]))
    said = network(pages.to(boxes.device))
    peak, weight, wanted = _targets(boxes)
    heat, weight = peak[:, None] * wanted[:, : Channel.BLANK], weight * upright

    def miss(channels: slice, targets: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(said[:, channels], targets, reduction="none")

    found = said[:, : Channel.BLANK].sigmoid().detach()
    spread = (peak.sum((1, 2)) / weight.sum((1, 2)).clamp(min=1)).clamp(2, 30).sqrt()[:, None, None]
    finding = (miss(np.s_[: Channel.BLANK], heat) * ((found - heat).abs() + 0.03)).sum(1) * upright / spread
    flags = np.s_[Channel.BLANK : Channel.X]
    errors = (said[:, Channel.X : Channel.TURN] - wanted[:, Channel.X :]).abs()
    errors[:, Channel.LABEL_X - Channel.X :] *= wanted[:, Channel.LABELLED, None]
    shares = torch.tensor([WEIGHTS.get(Channel(k), 1) for k in range(Channel.BLANK, Channel.TURN)], device=said.device)
    describing = (torch.cat([miss(flags, wanted[:, flags]), errors], 1) * shares[:, None, None]).sum(1) * weight
    turning, count = functional.cross_entropy(said[:, Channel.TURN :, 0, 0], batch["turn"]), weight.sum().clamp(min=1)
    at_peaks = (peak == 1) & upright
    return {
        "loss": (3 * finding.sum() + describing.sum()) / count + 0.3 * turning,
        "boxes found": (found * heat).sum(1)[at_peaks] > 0.35,
        "blanks right": ((said[:, Channel.BLANK] > 0) == wanted[:, Channel.BLANK].bool())[at_peaks],
    }


def _jittered(file: Tensor, boxes: Tensor) -> Pixels:
    """The page in other colours and a little moved, and its boxes with it."""
    rng = np.random.default_rng(int(torch.randint(2**62, ())))
    scale, shift = rng.uniform(0.93, 1.02, 2), rng.uniform(-3, 3, 2)
    shift += SIDE / 2 * (1 - scale)
    boxes[:, Channel.X : Channel.LABEL_X] *= boxes.new_tensor(np.tile(scale, 2))
    boxes[:, Channel.X : Channel.WIDTH] += boxes.new_tensor(shift)
    page = np.asarray(cv2.imdecode(file.cpu().numpy(), cv2.IMREAD_COLOR))
    view = np.column_stack([np.diag(scale), shift + (scale - 1) / 2])
    page = cv2.warpAffine(page, view, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    greyness, contrast = (
        rng.choice([0, 0, 0.5, 1]),
        rng.choice([1, 1, rng.uniform(0.5, 1), -1], p=[0.3, 0.3, 0.32, 0.08]),
    )
    mixing = contrast * (np.eye(3)[rng.permutation(3)] * (1 - greyness) + greyness / 3)
    tint = (255 if contrast < 0 else 255 * (1 - contrast) * rng.uniform(0.5, 1)) + rng.uniform(-8, 8, 3) * (
        contrast != 1
    )
    return np.asarray(cv2.transform(page, np.column_stack([mixing, tint])), np.uint8)


def _targets(boxes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each spot: the height of its nearest box's peak, its share of that box, and what should be said there."""
    boxes = boxes[:, : 1 + int(boxes[..., : Channel.BLANK].sum((1, 2)).max())]
    spots = (torch.arange(SPOTS, device=boxes.device) + 0.5) * STRIDE
    spread = (SPREAD * boxes[..., Channel.WIDTH : Channel.LABEL_X, None]).clamp(min=0.6 * STRIDE)
    along = torch.exp(-0.5 * ((boxes[..., Channel.X : Channel.WIDTH, None] - spots) / spread) ** 2)
    along = along / along.amax(-1, keepdim=True).clamp(min=1e-6) * boxes[..., : Channel.BLANK].sum(-1)[..., None, None]
    peaks = along[:, :, 1, :, None] * along[:, :, 0, None, :]  # (batch, box, y, x)
    peak, owner = peaks.max(1)
    totals = (peaks * (peaks > 0.2)).sum((2, 3)).clamp(min=1).gather(1, owner.flatten(1)).view_as(peak)
    wanted = boxes[torch.arange(len(boxes))[:, None, None], owner].permute(0, 3, 1, 2).clone()
    wanted[:, Channel.X] = (wanted[:, Channel.X] - spots) / STRIDE
    wanted[:, Channel.Y] = (wanted[:, Channel.Y] - spots[:, None]) / STRIDE
    wanted[:, Channel.WIDTH : Channel.LABEL_X] = torch.log(wanted[:, Channel.WIDTH : Channel.LABEL_X] / USUAL_SIZE)
    return peak, peak * (peak > 0.2) / totals, wanted


RECIPE = Recipe(NAME, LayoutNetwork, draw, assess, samples=63_000, steps=17_000, batch_size=16, learning_rate=2.5e-3)
