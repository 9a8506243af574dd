from setuptools import setup

setup(cffi_modules=["console/core/extension.py:builder"])
