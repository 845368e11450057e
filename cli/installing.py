"""What to install when a command needs a library that is absent."""

_EXTRA_OF = {
    **dict.fromkeys(("llvmlite", "networkx", "numba", "numpy", "ortools"), ""),
    **dict.fromkeys(("python_calamine", "rich"), ""),
    **dict.fromkeys(("PIL", "cv2", "pi_heif", "scipy"), "[photo]"),
    **dict.fromkeys(("jinja2", "starlette", "uvicorn"), "[web]"),
    "distributed": "[cluster]",
}


def install_advice(error: ModuleNotFoundError) -> str | None:
    """One line, or None if the module is none of those that an install may leave out."""
    library = (error.name or "").partition(".")[0]
    if library not in _EXTRA_OF:
        return None
    command = f'pip install ".{_EXTRA_OF[library]}"'
    return f"this command needs {library}, which is not installed; in the checkout, run {command}"
