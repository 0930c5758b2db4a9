"""Controls for one hand-set unit that reads one number per step."""

from .controls import Control, Numbers, Slider

STEPS = 16
PULSES = (0, 1, 0, 0, 1, 1, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0)
OPEN, SHUT = (0, 0, 10), (0, 0, -10)  # a gate's W, U and b
_BLOCKS = {
    "f": ("forget gate", "forget"),
    "i": ("input gate", "input"),
    "g": ("candidate", "candidate"),
    "o": ("output gate", "output"),
    "z": ("update gate", "update"),
    "r": ("reset gate", "reset"),
}


def unit_controls(blocks: str, kinds: str = "WUb") -> list[Control]:
    """Sliders W_f, U_f, b_f and so on, then the input row and the step."""
    sliders = [
        Slider(name, name, -12, 12, 0.1, group=group, colour=colour)
        for block in blocks
        for group, colour in [_BLOCKS[block]]
        for name in (f"{kind}_{block}" for kind in kinds)
    ]
    return [
        *sliders,
        Numbers("inputs", "inputs x", -1, 1, STEPS),
        Slider("t", "step t", 1, STEPS, 1),
    ]


def weights(**blocks: tuple[float, float, float]) -> dict[str, float]:
    """weights(f=(1, 2, 3)) is {"W_f": 1, "U_f": 2, "b_f": 3}."""
    return {
        f"{kind}_{block}": value
        for block, values in blocks.items()
        for kind, value in zip("WUb", values)
    }
