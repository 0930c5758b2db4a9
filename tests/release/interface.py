"""The names that a program can use, and the arguments that each takes."""

import ast
import importlib
import inspect
from functools import reduce

import helpers


def uses(source):
    """Each name of `helpers` in the code, as "module:attribute.attribute"."""
    tree, bound = ast.parse(source), {"helpers": "helpers:"}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            if node.module.partition(".")[0] == "helpers":
                for alias in node.names:
                    name = f"{node.module}:{alias.name}"
                    bound[alias.asname or alias.name] = f"{name}."
                    yield name
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in bound and rest.replace(".", "").isidentifier():
                yield bound[first] + rest


def resolve(name):
    module, attributes = name.split(":")
    return reduce(
        getattr, attributes.split("."), importlib.import_module(module)
    )


def members(name):
    """The public methods of a class, or functions of a module, by the book."""
    thing = resolve(name)
    if inspect.isclass(thing) or inspect.ismodule(thing):
        for own, member in inspect.getmembers(thing, inspect.isfunction):
            home = member.__module__
            ours = home.startswith(f"{helpers.__name__}.")
            if inspect.ismodule(thing):
                ours = home == thing.__name__
            if ours and not own.startswith("_"):
                yield f"{name}.{own}"


def arguments(thing):
    """[name, kind, default] for each argument, or None if it takes none."""
    if not (inspect.isfunction(thing) or inspect.isclass(thing)):
        return None
    return [
        [
            p.name,
            p.kind.name,
            None if p.default is p.empty else repr(p.default),
        ]
        for p in inspect.signature(thing).parameters.values()
    ]
