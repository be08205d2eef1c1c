"""Makes a virtual environment that sees the packages of the one that runs this, and installs only into itself."""

import sys
import sysconfig
import venv
from pathlib import Path


def mirror(original: Path, copy: Path) -> None:
    venv.create(copy, symlinks=True)
    packages = Path(sysconfig.get_path("purelib"))
    link = f"import site; site.addsitedir({str(packages)!r})\n"
    (copy / packages.relative_to(original) / "checkout.pth").write_text(link)
    for script in (original / "bin").iterdir():
        twin = copy / "bin" / script.name
        if script.is_file() and not twin.exists():
            with script.open("rb") as file:
                is_script = file.read(2) == b"#!"
            if is_script:
                twin.write_bytes(script.read_bytes().replace(bytes(original), bytes(copy)))
                twin.chmod(0o755)
            else:
                twin.symlink_to(script)


mirror(Path(sys.prefix), Path(sys.argv[1]).absolute())
