"""How figures are turned and mirrored."""

from autorel_encoder.motions import pose_classes, pose_images
from autorel_encoder.traits import Trait, numbered
from autorel_encoder.visual.figures.values import Figures
from autorel_encoder.vocabulary import pose_name


def orientation(figures: Figures) -> Trait:
    """Poses are comparable among figures of the same symmetry."""
    values, poses = pose_classes({member: (figure.pose.symmetry, figure.pose) for member, figure in figures.items()})
    labels = {value: pose_name(pose) for value, (_, pose) in enumerate(poses)}
    # Some turn or mirror takes a regular polygon almost anywhere, so among several such forms rules hold by luck.
    symmetries = {pose.symmetry for _, pose in poses}
    cost = 4 if len(symmetries) > 2 and not symmetries & {1, 2} else 1
    return Trait("rotation", values, labels, images=lambda: pose_images(poses), cost=cost, topic="rotation")


def stances(figures: Figures) -> dict[int, tuple[int, int, int]]:
    """Leaves out figures so symmetrical that no turn of theirs could be told from noise."""
    return {
        member: (figure.form, round(figure.pose.rotation), round(360 / figure.pose.symmetry))
        for member, figure in figures.items()
        if 0 < figure.pose.symmetry <= 8 and not figure.pose.mirrored
    }


def angle(figures: Figures) -> Trait:
    """How far each figure is turned from upright, whatever its symmetry."""
    values, names = numbered({member: pose_name(figure.pose) for member, figure in figures.items()})
    return Trait("rotation", values, dict(enumerate(names)), cost=2, derived=True, topic="rotation")
