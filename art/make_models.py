"""Writes assets/models and assets/icons. Runs inside Blender; see `build`."""

from pathlib import Path

from modelling import gltf, icon
from modelling.shading import Occluder
from models import dressing, enemies, field, hero, scenery, shots, symbols, turrets

ASSETS = Path(__file__).parent.parent / "assets"


def main() -> None:
    for family in (turrets, enemies, hero, field, shots, scenery, dressing):
        for name, model in family.catalogue():
            occluder = Occluder(model.whole(), grounded=family is not shots)
            gltf.write(model, occluder, ASSETS / f"models/{name}.glb")
    for sitters in (turrets, enemies, symbols):
        for name, portrait in sitters.portraits():
            icon.write(portrait, ASSETS / f"icons/{name}.png")


if __name__ == "__main__":
    main()
