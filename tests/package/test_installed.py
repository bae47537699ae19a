"""Installs posdb as users do, and uses it from outside the checkout."""
import re
import subprocess
import sys
from pathlib import Path


def run(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example_builds_against_the_installed_package(posdb, root):
    run("cmake", "--install", Path(posdb.path).parent, "--prefix", "prefix")
    run("cmake", "-S", root / "examples/library", "-B", "example",
        f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}")
    run("cmake", "--build", "example")
    assert run("example/openings") == "N: d1 c2 b3 a4\n^*\n"
    assert "hex:4x4" in run("prefix/bin/posdb", "info", "hex4.posdb")


def test_nothing_leaks_into_a_project_that_fetches_it(posdb, root):
    run("cmake", "-S", root / "examples/library", "-B", "parent", "-DPOSDB_GIT_URL=unused",
        f"-DFETCHCONTENT_SOURCE_DIR_POSDB={root}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    cache = Path("parent/CMakeCache.txt").read_text()
    assert "CMAKE_BUILD_TYPE:STRING=\n" in cache
    assert not re.search(r"^(CMAKE_UNITY|CMAKE_INSTALL_LIBDIR|zstd_|xxhash_)", cache, re.M)
    assert not re.search(r" -[OW]|unity", Path("parent/compile_commands.json").read_text())
    run("cmake", "--install", "parent", "--prefix", "prefix")
    assert not Path("prefix").exists()


def test_pip_installs_the_module_and_the_command(posdb, root, monkeypatch):
    monkeypatch.setenv("POSDB_BUILD_DIR", str(Path(posdb.path).parent))
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--no-build-isolation", "--no-index", root)
    assert run("venv/bin/posdb", "solve", "nim:1,2,3") == "1,2,3\tP\n"
    run("venv/bin/python", "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "--noconftest",
        root / "tests/package/python_api.py")
    assert list(Path("venv").glob("lib/*/site-packages/posdb/_core.pyi"))
