"""For each label of the network, a function that fills in its meaning from the sentence."""
