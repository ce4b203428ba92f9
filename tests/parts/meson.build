# training/train.py loads this. Tests do not need it.
shared_module('parts-examples', 'training/examples.c', dependencies: analysis)
