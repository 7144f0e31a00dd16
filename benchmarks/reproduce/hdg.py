"""`reproduce hdg`: hybrid domain generalisation, which leaves one domain out at each hybridness level."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from kenlet.benchmarks.reproduce.hdg_tables import write_hdg_report
from kenlet.benchmarks.reproduce.protocol_metrics import compute_protocol_metrics, compute_target_domain_metrics
from kenlet.benchmarks.reproduce.protocols import Protocol, find_protocol
from kenlet.benchmarks.reproduce.runs import claim_run, format_setting_name
from kenlet.core.data.datasets import Dataset, read_labeled_samples
from kenlet.core.data.samples import PROXY_SIZE, Sample, get_labels
from kenlet.core.data.splits import sample_stratified_groups
from kenlet.core.errors import KenletError, get_choice
from kenlet.core.images import Preprocessing
from kenlet.distill import TrainOptions

_VALIDATION_FRACTION = 0.1


def reproduce_hdg(
    data_directory: Path,
    output_directory: Path,
    settings: Sequence[TrainOptions],
    targets: Sequence[str],
    levels: Sequence[str],
    precision: str,
) -> Path:
    """Run the cells that have no row yet. Processes that share `output_directory` divide the cells between them.

    Args:
        data_directory: Contains one directory a domain, each with class directories.
        output_directory: Receives the rows, the raw outputs and the report.
        settings: The training options to compare.
        targets: The domains to leave out; empty for all.
        levels: The hybridness levels, such as "1/6"; empty for all.
        precision: The precision of the ONNX export that is scored.

    Returns:
        The path of the Markdown report.
    """
    protocol = find_protocol(data_directory)
    for kind, names, choices in (("domain", targets, protocol.domains), ("hybridness", levels, protocol.levels)):
        for name in names:
            get_choice(kind, name, dict.fromkeys(choices))

    @cache
    def read_domains(bit_depth: int | None) -> dict[str, list[Sample]]:
        preprocessing = Preprocessing(PROXY_SIZE, bit_depth)
        return {
            name: read_labeled_samples(directory, protocol.known, preprocessing)
            for name, directory in protocol.domains.items()
        }

    for options, level, target in product(settings, levels or protocol.levels, targets or protocol.domains):
        setting = format_setting_name(options, precision)
        with claim_run(output_directory, (protocol.name, setting, target, level, options.seed)) as run:
            if not run:
                continue
            samples_by_domain = read_domains(options.bit_depth)
            if len(set(get_labels(samples_by_domain[target]) >= 0)) < 2:
                raise KenletError(f"--target {target} needs images of both known and unknown classes: choose another")
            dataset = split_sources(protocol, samples_by_domain, target, level, options.seed)
            run.train(dataset, options, precision)
            labels, outputs = run.predict(samples_by_domain[target], "target")
            run.record_metrics(
                compute_protocol_metrics(labels, outputs) | compute_target_domain_metrics(labels, outputs, run.manifest)
            )
    return write_hdg_report(output_directory, protocol)


def split_sources(
    protocol: Protocol, samples_by_domain: dict[str, list[Sample]], target: str, level: str, seed: int
) -> Dataset:
    """Return the training and validation samples of one cell.

    Args:
        protocol: Assigns classes to the source domains.
        samples_by_domain: The samples of every domain.
        target: The domain that is left out.
        level: The hybridness level.
        seed: Selects the validation samples, unless the data set has an official list.
    """
    sources = zip((name for name in protocol.domains if name != target), protocol.levels[level], strict=True)
    source_samples = [
        replace(sample, domain=domain)
        for domain, (name, classes) in enumerate(sources)
        for sample in samples_by_domain[name]
        if sample.label in classes
    ]
    official_validation = {
        sample for sample in source_samples if "/".join(Path(sample.path).parts[-3:]) in protocol.validation
    }
    held_out = official_validation or set(sample_stratified_groups(source_samples, _VALIDATION_FRACTION, seed))
    return Dataset(
        protocol.known,
        [sample for sample in source_samples if sample not in held_out],
        [sample for sample in source_samples if sample in held_out],
    )
