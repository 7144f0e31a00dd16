from kenlet.benchmarks.reproduce import job_tables
from kenlet.benchmarks.reproduce.rows import Row, add_row


def test_a_mean_over_jobs_needs_every_job(tmp_path):
    for job, setting, seed, accuracy in (("a", "x", 0, 50), ("a", "x", 1, 70), ("b", "x", 0, 90), ("a", "y", 0, 99)):
        add_row(tmp_path, Row(job, setting, "", "", seed, {"accuracy": accuracy, "size": 8}, "fp32", 1, 1, 1, 1, ""))
    means = job_tables.write_jobs_report(tmp_path).read_text().partition("## a")[0]
    assert "| 75.0 |" in means and "| y |" not in means


def test_a_job_with_more_rotations_does_not_weigh_more(tmp_path):
    for job, left_out, setting, auroc in (
        *(("a", left_out, "x", auroc) for left_out, auroc in (("", 50), ("cat", 60), ("dog", 70))),
        ("b", "", "x", 90),
        ("a", "", "y", 10),
        ("b", "", "y", 20),
    ):
        add_row(tmp_path, Row(job, setting, left_out, "", 0, {"auroc": auroc, "size": 8}, "fp32", 1, 1, 1, 1, ""))
    means = job_tables.write_jobs_report(tmp_path).read_text().partition("## a")[0]
    unrotated_means, _, rotated_means = means.partition("With the rotations")
    assert "| 70.0 |" in unrotated_means and "| 15.0 |" in unrotated_means
    assert "| 75.0 |" in rotated_means and "| y |" not in rotated_means
