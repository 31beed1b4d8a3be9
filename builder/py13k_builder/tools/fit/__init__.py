"""Meeting a budget: what would fit, and the least visible loss that does.

1. Options. Every lower bit depth of each model is measured, since a model that was drawn on a grid can be exact at one
   depth and poor at the next. Triangles go a fifth at a time, for as long as that could be part of a better answer.
2. Loss. An option's error is the farthest that the surface, or a border between colours or parts, lies from the
   original, as a share of the longest side. Faces that vanish count. The loss is the growth in squared error, summed
   over the models, so several slight changes are preferred to one glaring one.
3. Choice. A knapsack gives the least loss for an estimated saving.
4. Proof. A real build checks the choice and corrects the estimate, until one fits. Up to three more try for less loss.

No step depends on a clock.

A model's textures and clips are weighed apart from its mesh. A halved texture's error is how much its colours change,
or how far their borders move, whichever is less.
"""
