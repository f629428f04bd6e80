"""The compound eye: where photoreceptors sit and what they see."""
