import numpy as np

from helpers.review import generate_blobs
from kenlet.evaluation.label_issues import LabelIssue
from kenlet.review.label_scoring import score_labels


def list_suspect_rows(issues):
    return [row for row, issue in enumerate(issues) if issue.margin < 0]


def test_wrong_labels_are_found_although_the_model_memorized_them():
    embeddings, true_labels = generate_blobs(120, 4)
    labels = true_labels.copy()
    labels[:6] = (true_labels[:6] + 1) % 4
    issues = score_labels(embeddings, labels, np.eye(4)[labels], [None] * 120)
    assert list_suspect_rows(issues) == list(range(6))
    assert [issue.suggested for issue in issues] == true_labels.tolist()


def test_stored_issue_applies_only_while_the_label_is_unchanged():
    embeddings, labels = generate_blobs(30, 3)
    issues = score_labels(embeddings, labels, np.eye(3)[labels], [LabelIssue(0, 2, -9)] * 2 + [None] * 28)
    assert issues[0] == LabelIssue(0, 2, -9) and issues[1].suggested == 1 and issues[1].margin > 0


def test_new_classes_are_scored_by_cross_validation_and_absent_classes_by_the_model():
    embeddings, true_labels = generate_blobs(40, 4)  # the model has classes 0 and 1; 2 and 3 are new
    probabilities, labels = np.eye(2)[true_labels % 2], true_labels.copy()
    labels[2], labels[3] = 3, 4  # the wrong new class, and a new class of one sample
    issues = score_labels(embeddings, labels, probabilities, [None] * 40)
    assert list_suspect_rows(issues) == [2] and issues[2].suggested == 2
    rows = [0, 4, 8, 1]
    single_class_issues = score_labels(embeddings[rows], np.zeros(4, int), probabilities[rows], [None] * 4)
    assert [issue.suggested for issue in single_class_issues] == [0, 0, 0, 1]
