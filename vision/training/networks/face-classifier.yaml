# Reads one 48-pixel top face. It has the layers of classifier.yaml, and more residual blocks.
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [32, 4, 2, 1]]
  - [-1, 1, Conv, [48, 4, 2, 1]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [96, 2, 2, 0]]
  - [-1, 4, Bottleneck, [96, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [192, 2, 2, 0]]
  - [-1, 3, Bottleneck, [192, True, 1, [3, 3], 1.0]]

head:
  - [-1, 1, Classify, [nc]]
