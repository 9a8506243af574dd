from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithManual(build_py):
    """Copies the manual into the package, for `koma docs`."""

    def run(self):
        super().run()
        manual = Path(self.build_lib, "console", "manual")
        self.mkpath(str(manual))
        for path in [*Path("docs").glob("*.md"), *Path("docs").glob("*.png")]:
            self.copy_file(str(path), str(manual))


setup(
    cffi_modules=["console/core/codegen/extension.py:builder"],
    cmdclass={"build_py": BuildWithManual},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
