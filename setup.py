from setuptools import setup

setup(
    cffi_modules=["console/core/extension.py:builder"],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
