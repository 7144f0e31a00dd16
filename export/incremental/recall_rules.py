"""What `teach` does with the recall rules of its parent."""

from collections.abc import Sequence

from msgspec.structs import replace

from kenlet.core.model_directory.manifest import Threshold
from kenlet.core.progress import logger
from kenlet.core.text import format_label, format_truncated_list


def carry_recall_rules(threshold: Threshold, classes: Sequence[str]) -> Threshold:
    """Return `threshold` with the rules of the remaining `classes` and of "unknown", marked as estimates."""
    rules = [replace(rule, is_estimate=True) for rule in threshold.recall_rules if rule.label in (None, *classes)]
    if rules:
        logger.warning(
            "The recall rule of %s still applies, but its guarantee was for the previous head: "
            "run distill calibrate on labelled images to renew it.",
            format_truncated_list(format_label(rule.label) for rule in rules),
        )
    return replace(threshold, recall_rules=rules)
