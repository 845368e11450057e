"""The processor that machine code is made for."""

from functools import cache

import llvmlite
from llvmlite import binding as llvm

ENTRY = "tabletop_kernel"
"""The one symbol of each object file."""
ANSWER = b"tabletop answers\n"
"""The line before each answer of the process that compiles."""


@cache
def processor() -> tuple[str, str, str]:
    """Its triple, its name and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def target_machine() -> llvm.TargetMachine:
    triple, name, features = processor()
    target = llvm.Target.from_triple(triple)
    # These are the choices that numba makes for code that is linked at run time.
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(
        cpu=name, features=features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def described() -> str:
    return f"{processor()} llvmlite {llvmlite.__version__}"
