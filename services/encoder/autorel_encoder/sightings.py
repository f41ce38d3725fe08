"""Which of a trait's many possible motions are worth putting to the reasoner, because the matrix shows them."""

from autorel_encoder.scene import Cells, Images, Scene, Trait


def between_cells(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that change some cells of the matrix into later ones of their row or column."""
    lined_up = ((known[a], known[b]) for a, b in scene.lined_up)
    pairs = [(a, b) for a, b in lined_up if len(a) == len(b) and a != b]
    least = 1 if len(known) < 6 else 2
    return {
        motion: image
        for motion, image in (trait.motions if len(pairs) >= least else {}).items()
        if sum([b.issuperset(map(image.get, a)) for a, b in pairs]) >= least
    }


def after_combining(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that bring each line's last cell out of its first two together, and out of neither alone."""
    found: Images = {}
    for lines in scene.threes if not trait.only_moves else ():
        sources = [(known[a], known[b], known[c]) for a, b, c in lines]
        if all(0 < len(last) <= len(a | b) for a, b, last in sources) and any(
            len(last) > 1 and not last <= a | b for a, b, last in sources
        ):
            for motion, image in trait.motions.items():
                if all(last.issubset(map(image.get, a | b)) for a, b, last in sources) and not any(
                    all(line[2] == set(map(image.get, line[first])) for line in sources) for first in (0, 1)
                ):
                    found[motion] = image
    return found
