"""Builds Mercer's jars, and puts them in the wheel with the launchers."""

import os
import runpy
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        if self.target_name != "wheel" or not (checkout / "pom.xml").is_file():
            raise RuntimeError("Mercer's package is built from a whole checkout, as a wheel: run `pip wheel ./python`.")
        if not os.environ.get("MERCER_PREBUILT"):
            self.build_jars(checkout)
        if version == "editable":
            return
        for folder in ("bin", "lib"):
            build_data["force_include"][str(checkout / "cli/target/mercer" / folder)] = f"mercer/dist/{folder}"
        build_data["force_include"][str(checkout / "LICENSE")] = "mercer/dist/LICENSE"
        # The jars hold this platform's OpenBLAS.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False

    def build_jars(self, checkout: Path) -> None:
        installation = runpy.run_path(str(Path(self.root, "src/mercer/_installation.py")))
        environment = {**os.environ, "JAVA_HOME": str(installation["java_home"](jdk=True)), "MERCER_CACHE": ""}
        if os.name == "nt":
            command = [str(checkout / "mvnw.cmd"), "-Dquick", "-Dmaven.test.skip", "-pl", "cli", "-am", "package"]
        else:
            # The checkout's launcher builds what is out of date, with the OpenBLAS that suits this glibc.
            command = ["/bin/sh", "mercer", "--version"]
        subprocess.run(command, cwd=checkout, env=environment, check=True)
