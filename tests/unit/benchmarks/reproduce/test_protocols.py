import pytest

from kenlet.benchmarks.reproduce import protocols
from kenlet.benchmarks.reproduce.hdg import split_sources
from kenlet.benchmarks.reproduce.hdg_tables import write_hdg_report
from kenlet.benchmarks.reproduce.protocols import find_protocol
from kenlet.benchmarks.reproduce.rows import Row, add_row
from kenlet.core.data.samples import Sample

PACS = (
    ["art_painting", "cartoon", "photo", "sketch"],
    ["dog", "elephant", "giraffe", "guitar", "horse", "house", "person"],
)


def write_empty_dataset(directory, domains, classes):
    for domain in domains:
        for name in classes:
            (directory / domain / name).mkdir(parents=True)
            (directory / domain / name / "a.jpg").touch()
    return directory


@pytest.mark.parametrize(
    ("domains", "classes", "name", "known", "levels"),
    [
        (*PACS, "PACS", 6, "0 1/6 1/3 1"),
        (
            ["Art", "Clipart", "Product", "Real World"],
            [*protocols._OFFICE_HOME.split(), "TV"],
            "Office-Home",
            54,
            "0 1/6 1/3 1",
        ),
        (
            ["clipart", "infograph", "painting", "quickdraw", "real", "sketch"],
            [f"c{i:03}" for i in range(345)],
            "DomainNet",
            270,
            "0 1/10 1/5 1",
        ),
        (list("wxyz"), list("abcdefg"), "mine", 6, "0 1/6 1/3 1"),
    ],
)
def test_each_split_has_its_nominal_hybridness(tmp_path, domains, classes, name, known, levels):
    protocol = find_protocol(write_empty_dataset(tmp_path / "mine", domains, classes))
    assert (protocol.name, len(protocol.known), " ".join(protocol.levels)) == (name, known, levels)
    for lists in protocol.levels.values():
        assert len(lists) == len(domains) - 1 and set().union(*lists) == set(range(known))


def test_sources_skip_the_target_and_use_the_official_validation_list(tmp_path):
    protocol = find_protocol(write_empty_dataset(tmp_path, *PACS))
    samples = {
        domain: [
            Sample(f"/{domain}/{name}/pic_225.jpg", domain + name, label) for label, name in enumerate(protocol.known)
        ]
        for domain in protocol.domains
    }
    dataset = split_sources(protocol, samples, "cartoon", "0", seed=0)
    selected = {(sample.path.split("/")[1], sample.label) for sample in dataset.train + dataset.held_out}
    assert selected == {
        ("art_painting", 0),
        ("art_painting", 1),
        ("photo", 2),
        ("photo", 3),
        ("sketch", 4),
        ("sketch", 5),
    }
    assert samples["art_painting"][0] in dataset.held_out


def test_tables_average_seeds_first_and_show_no_partial_mean(tmp_path):
    protocol = find_protocol(write_empty_dataset(tmp_path / "data", *PACS))
    cells = [(target, "0", 0, 50.0) for target in PACS[0]] + [("photo", "0", 1, 90.0), ("photo", "1", 0, 99.0)]
    for target, level, seed, value in cells:
        figures = {"accuracy": value, "oracle_h": value}
        add_row(tmp_path, Row("PACS", "a|b", target, level, seed, figures, "fp32", 1, 1, 1, 1, ""))
    report = write_hdg_report(tmp_path, protocol).read_text()
    assert "| a\\|b | 55.0 / 55.0 | - | - | - | - | - |" in report
    assert "| 70.2 / 61.2 | 21.3 |" in report
