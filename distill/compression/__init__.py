"""Model compression: structured pruning, GPTQ and quantization-aware training."""
