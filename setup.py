"""Has CMake build the extension module and the program, for pip. See pyproject.toml."""
import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        packages = Path(self.get_ext_fullpath(extension.name)).resolve().parents[1]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        for step in (
            ["-S", str(ROOT), "-B", self.build_temp, "-DPOSDB_PYTHON_MODULE=ON",
             f"-DPython_EXECUTABLE={sys.executable}"],
            ["--build", self.build_temp, "--parallel", jobs, "--target", "_core", "posdb"],
            ["--install", self.build_temp, "--component", "python", "--prefix", str(packages)],
        ):
            subprocess.run(["cmake", *step], check=True)


setup(
    version=re.findall(r"project\(posdb VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("posdb._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-python"}},
)
