"""Selects the 150 far-OOD images of `reproduce jobs --far` from a directory with one image per ImageNet class.

python -m kenlet.benchmarks.scripts.far_ood IMAGENET_SAMPLES OUT
"""

import shutil
import sys
from pathlib import Path

IMAGE_COUNT = 150
# By ImageNet class number. From 922 on come food, plants and landscapes.
CLASS_LIMIT = 922
EXCLUDED_CLASSES = {
    "garments and shoes": """399 400 411 433 439 443 445 451 452 457 459 461 465 474 490 496 501 502 514 515 518 524 529
        552 560 568 570 578 591 601 608 610 614 615 617 630 638 639 643 652 655 658 667 678 689 691 697 715 735 770 774
        775 788 793 796 806 808 824 834 841 842 869 885 887 894 903 906 911""",
    "food and groceries": """415 440 441 467 478 509 521 544 567 582 607 692 728 737 760 762 766 790 791 809 860 886 898
        907 909""",
    "plants, and insects, which sit on them": "580 646 738 883 " + " ".join(map(str, range(300, 327))),
}
# These images show a flower, a leaf, a meal and shoes despite their class. The next class replaces each.
EXCLUDED_SUFFIXES = ("_kite", "_ringneck_snake", "_American_lobster", "_sunglasses")


def main(sample_directory: Path, output_directory: Path) -> None:
    """Copy evenly spaced images from `sample_directory` to `output_directory`."""
    excluded_indices = {int(number) for numbers in EXCLUDED_CLASSES.values() for number in numbers.split()}
    paths = [
        path
        for number, path in enumerate(sorted(sample_directory.glob("*.JPEG"))[:CLASS_LIMIT])
        if number not in excluded_indices
    ]
    output_directory.mkdir(parents=True)
    for step in range(IMAGE_COUNT):
        index = step * len(paths) // IMAGE_COUNT
        shutil.copy(paths[index + 1 if paths[index].stem.endswith(EXCLUDED_SUFFIXES) else index], output_directory)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
