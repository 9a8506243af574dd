"""Keeps tests and benchmarks away from the user's saves, settings and cache, on every system."""

import os
from pathlib import Path

import platformdirs


def folder_variables(root):
    """The environment that puts all of them inside `root`. macOS heeds the XDG names too."""
    kinds = ("DATA", "CONFIG", "CACHE", "STATE")
    variables = {f"XDG_{kind}_HOME": Path(root, kind.lower()) for kind in kinds}
    variables["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = Path(root, "data")
    return {name: str(path) for name, path in variables.items()}


def use_private_folders(root):
    os.environ.pop("KOMA_CACHE", None)
    os.environ.update(folder_variables(root))
    folders = platformdirs.PlatformDirs("koma80", appauthor=False)
    for path in (folders.user_data_path, folders.user_config_path, folders.user_cache_path):
        if not path.is_relative_to(root):
            raise RuntimeError(f"this would use your own {path}; it needs platformdirs 4.8")
