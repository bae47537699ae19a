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
        # A build that has the module already, such as the dev preset's, saves compiling again.
        build = os.environ.get("POSDB_BUILD_DIR", self.build_temp)
        configure = ["-S", str(ROOT), "-B", build, "-DPOSDB_PYTHON_MODULE=ON",
                     "-DCMAKE_UNITY_BUILD=ON", "-DPOSDB_WHOLE_UNITS=ON", "-DPOSDB_FRONT_FLAGS=-O1",
                     f"-DPython_EXECUTABLE={sys.executable}"]
        steps = [["--build", build, "--parallel", jobs, "--target", "_core", "posdb"],
                 ["--install", build, "--component", "python", "--prefix", str(packages),
                  "--strip"]]
        for step in steps if "POSDB_BUILD_DIR" in os.environ else [configure, *steps]:
            subprocess.run(["cmake", *step], check=True)


setup(
    version=re.findall(r"project\(posdb VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("posdb._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-python"}},
)
