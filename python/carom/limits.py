"""What a world can hold, and the range of its values. A call that goes beyond raises `Error`."""

from typing import Final

MAX_BODIES: Final = 5_000_000
MAX_LINKS: Final = 5_000_000
MAX_JOINTS: Final = 1_000_000
MAX_WALLS: Final = 1_000_000
MAX_FORCES: Final = 10_000
MAX_EMITTERS: Final = 10_000
MAX_CORNERS_IN_WORLD: Final = 20_000_000

MAX_WALL_POINTS: Final = 1_000_000
MAX_PULLEYS: Final = 1000
MAX_CORNERS: Final = 100_000
MAX_PATH_BYTES: Final = 10_000_000
MAX_NAME_BYTES: Final = 256
MAX_HARMONICS: Final = 1000
MAX_HARMONICS_IN_BULK: Final = 10_000_000
MAX_WRAPS: Final = 7
MAX_FORMULA_BYTES: Final = 1000
MAX_FORMULA_NESTING: Final = 32
MAX_PARAMETERS: Final = 200
MAX_SCENE_BYTES: Final = 2**31

MIN_LENGTH: Final = 1e-30
MAX_MAGNITUDE: Final = 1e30
MIN_MASS: Final = 1e-50
MAX_MASS: Final = 1e50
MIN_RATE: Final = 1e-20
MAX_RATE: Final = 1e25
MAX_FORCE: Final = 1e80
MAX_ATTRACTOR_STRENGTH: Final = 1e50
