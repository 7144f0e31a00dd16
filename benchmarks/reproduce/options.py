"""The options of `reproduce skd` that select its tasks."""

from dataclasses import dataclass

from kenlet.core.options import option, validate_conditions

MAX_ROTATIONS = 5  # each leaves out a fifth of the classes


@dataclass(frozen=True)
class AdaptationTaskOptions:
    """Selects the source and target domains, and the samples of each."""

    source: list[str] | None = option(None, "A domain to train on. Default: each.")
    target: list[str] | None = option(None, "A domain to adapt to. Default: each.")
    hybridness: str | None = option(None, "Train on all other domains instead, split as for hdg at this level.")
    without: list[str] | None = option(None, "A class that the source lacks; it is unknown when scoring.")
    open_set: bool = option(False, "Leave the unknown classes among the unlabelled images.")
    held_out: float = option(0.2, "The fraction of the target that is only scored; the paper has 0.")
    photos: int | None = option(None, "Use only this many images of each domain.")

    def __post_init__(self) -> None:
        validate_conditions(
            {
                f"--held-out must be at least 0 and below 1, not {self.held_out}": not 0 <= self.held_out < 1,
                f"--photos must be above 0, not {self.photos}": self.photos is not None and self.photos < 1,
                "--hybridness fixes the sources and classes: remove --source and --without": self.hybridness
                and (self.source or self.without),
            }
        )
