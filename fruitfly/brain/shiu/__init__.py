"""The neuron model of Shiu et al., Nature 634:210 (2024): its description, its kernel and its simulator."""
