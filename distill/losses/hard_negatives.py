"""Hard negatives: out-of-distribution (OOD) images that a trained head still accepts."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kenlet.distill.config.recipe import HardNegativeConfig
from kenlet.distill.losses.linear_probe import minimize_lbfgs
from kenlet.distill.models.heads import NegativeLabelHead


def add_hard_negatives(
    head: NegativeLabelHead, known_embeddings: Tensor, ood_embeddings: Tensor, config: HardNegativeConfig
) -> None:
    """Add the rows of `config` to `head` if any of `ood_embeddings` scores like `known_embeddings`."""
    row_count, margin, scale = config.row_count, config.margin, config.weight_scale
    with torch.no_grad():
        max_ood_score = head(known_embeddings)[1].quantile(config.known_quantile) - margin
        ood_embeddings = ood_embeddings[head(ood_embeddings)[1] > max_ood_score]
        if not len(ood_embeddings):
            return
        # The new logit must stay below the existing negative logits on known images, and must lower each OOD score
        # to less than `max_ood_score`.
        upper_bounds = head.compute_logits(known_embeddings)[1].logsumexp(1) - margin
        lower_bounds = head(ood_embeddings)[0].amax(1) - max_ood_score + margin
    known_embeddings, ood_embeddings = F.normalize(known_embeddings, dim=1), F.normalize(ood_embeddings, dim=1)
    center, base_bias = known_embeddings.mean(0), upper_bounds.mean()
    rows = (ood_embeddings[torch.linspace(0, len(ood_embeddings) - 1, row_count).long()] - center).requires_grad_()
    offsets = rows.new_zeros(row_count, requires_grad=True)

    def compute_logit(embeddings: Tensor) -> Tensor:
        return F.linear(embeddings - center, scale * rows, base_bias + offsets).logsumexp(1)

    def compute_loss() -> Tensor:
        known_loss = F.softplus(compute_logit(known_embeddings) - upper_bounds).mean()
        ood_loss = F.softplus(lower_bounds - compute_logit(ood_embeddings)).mean()
        return known_loss + ood_loss + config.weight_penalty * rows.square().sum()

    minimize_lbfgs(compute_loss, [rows, offsets], config.iteration_count)
    negatives, biases = head.negatives, base_bias + offsets - scale * rows @ center
    negatives.weight = nn.Parameter(torch.cat([negatives.weight, scale * rows]).detach(), requires_grad=False)
    negatives.bias = nn.Parameter(torch.cat([negatives.bias, biases]).detach(), requires_grad=False)
    negatives.out_features += row_count
