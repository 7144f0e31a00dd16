from helpers.shapes import write_classes
from kenlet.benchmarks.reproduce.adaptation_tasks import TaskGrid
from kenlet.benchmarks.reproduce.options import AdaptationTaskOptions


def test_adaptation_tasks_remove_labels_and_follow_visda_and_domainnet_splits(tmp_path):
    for seed, domain in enumerate(("train", "validation", "test")):
        write_classes(tmp_path / "visda" / domain, 5, seed)
    visda = TaskGrid(tmp_path / "visda", AdaptationTaskOptions(without=["red disc"], open_set=True))
    assert visda.list_domain_pairs() == [("train", "validation")] and visda.published_options == {
        "epochs": 50,
        "rate": 1e-6,
    }
    task = visda.build_task("train", "validation", 0, None)
    assert {sample.label for sample in task.dataset.unlabeled} == {-1} and {
        sample.label for sample in task.adaptation_samples
    } == {
        -1,
        0,
        1,
    }
    assert (len(task.adaptation_samples), len(task.test_samples)) == (12, 3)

    for seed, domain in enumerate(("clipart", "real", "sketch")):
        write_classes(tmp_path / "net" / domain, 5, seed)
        (tmp_path / f"net/{domain}_test.txt").write_text(f"{domain}/red disc/0.jpg 2\n{domain}/blue square/1.jpg 0\n")
    domain_net = TaskGrid(tmp_path / "net", AdaptationTaskOptions())
    task = domain_net.build_task("real", "sketch", 0, None)
    assert (
        len(domain_net.list_domain_pairs()) == 6
        and len(task.dataset.train + task.dataset.held_out) == len(task.adaptation_samples) == 13
    )
    assert {sample.path.rpartition("net/")[2] for sample in task.test_samples} == {
        "sketch/red disc/0.jpg",
        "sketch/blue square/1.jpg",
    }
