"""Usage: conda.py PREFIX CACHE NAME=VERSION... Installs packages from conda-forge."""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fetch(prefix: Path, cache: Path, packages: list[str]) -> None:
    records = await solve(
        ["conda-forge"],
        packages,
        gateway=Gateway(cache_dir=cache / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
