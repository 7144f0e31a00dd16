import torch
import torch.nn.functional as F

from kenlet.distill.adaptation.pseudo_labels import compute_pseudo_labels
from kenlet.distill.config.recipe import AdaptationConfig
from kenlet.distill.losses.linear_probe import fit_linear_probe


def test_pseudo_labels_undo_a_domain_offset_and_leave_ood_samples_unknown():
    torch.manual_seed(0)
    *class_vectors, ood_vector, shared_vector = torch.eye(32)[:5]
    text, labels = torch.stack(class_vectors), torch.arange(300) % 3

    def generate_embeddings(content, offset=0):
        return F.normalize(0.1 * content + shared_vector + offset + 0.015 * torch.randn(len(content), 32), dim=1)

    source = generate_embeddings(text[labels])
    target = generate_embeddings(torch.cat([text[labels], ood_vector.expand(60, -1)]), offset=0.09 * text[0])
    probe = fit_linear_probe(source, labels, 100 * text, 200 * ood_vector[None], source[:0], AdaptationConfig().probe)
    result = compute_pseudo_labels(probe, 100 * text, 1, source, labels, target, len(target), AdaptationConfig())
    assert (probe(target)[0].argmax(1)[:300] == labels).float().mean() < 0.95
    assert (result.probabilities.argmax(1)[:300] == labels).float().mean() > 0.99
    assert result.is_known[:300].all() and not result.is_known[300:].any()
