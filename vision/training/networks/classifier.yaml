# Reads one 64-pixel crop. The Classify head's outputs are split into prints, kinds and lean.
# Halving layers have even kernels, which keep a turned crop on the same grid (see symmetry.py).
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [32, 4, 2, 1]]
  - [-1, 1, Conv, [48, 4, 2, 1]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [96, 2, 2, 0]]
  - [-1, 2, Bottleneck, [96, True, 1, [3, 3], 1.0]] # 4: stride 8
  - [-1, 1, Conv, [192, 2, 2, 0]]
  - [-1, 1, Bottleneck, [192, True, 1, [3, 3], 1.0]]

head:
  - [-1, 1, Classify, [nc]]
