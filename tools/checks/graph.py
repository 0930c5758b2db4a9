"""Which definitions use which, from the source alone. Standard library only.

A node is (module, top-level name). The name "" stands for a module's other
statements, on which all of its definitions depend.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

Node = tuple[str, str]
Imports = ast.Import | ast.ImportFrom


def _names_of(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        decorators = map(ast.unparse, statement.decorator_list)
        unasked = any("autouse" in decorator for decorator in decorators)
        return ["" if unasked else statement.name]
    if isinstance(statement, Imports):
        return [alias.asname or alias.name for alias in statement.names]
    stored = [
        node.id
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        if stored and "pytestmark" not in stored:
            return stored
    return ["", *stored]


class Module:
    """The statements that define each top-level name, and their text."""

    def __init__(self, name: str, source: str) -> None:
        self.name = name.removesuffix(".__init__")
        self.package = name.rpartition(".")[0]
        self.statements: dict[str, list[ast.stmt]] = defaultdict(list)
        self.texts: dict[str, str] = defaultdict(str)
        lines = source.split("\n")
        tree = ast.parse(source)
        self.bound: dict[str, str] = {}
        for node in ast.walk(tree):
            if isinstance(node, Imports):
                self.bound |= self.imported(node)
        for statement in tree.body:
            above = getattr(statement, "decorator_list", [])
            first = min(node.lineno for node in [statement, *above])
            text = "\n".join(lines[first - 1 : statement.end_lineno])
            for own in _names_of(statement):
                self.statements[own].append(statement)
                if isinstance(statement, Imports):
                    self.texts[own] += self.imported(statement)[own]
                else:
                    self.texts[own] += text

    def imported(self, statement: Imports) -> dict[str, str]:
        """Each name that an import binds, with its full dotted path."""
        path = []
        if isinstance(statement, ast.ImportFrom):
            if statement.level:
                path = [self.package.rsplit(".", statement.level - 1)[0]]
            path += filter(None, [statement.module])
        return {
            alias.asname or alias.name: ".".join([*path, alias.name])
            for alias in statement.names
        }


def _chains(node: ast.AST) -> Iterator[str]:
    """What code refers to: `a.b.c` whole, arguments (which may be fixtures),
    and strings (which may name a module to run)."""
    inner = node
    while isinstance(inner, ast.Attribute):
        inner = inner.value
    if isinstance(inner, ast.Name):
        yield ast.unparse(node)
        return
    if isinstance(node, ast.arg):
        yield node.arg
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if "." in node.value:
            yield ":" + node.value.removesuffix(".py").replace("/", ".")
    for child in ast.iter_child_nodes(node):
        yield from _chains(child)


class Graph:
    def __init__(self, modules: Iterable[Module]) -> None:
        self.modules = {module.name: module for module in modules}
        self.users: dict[Node, set[Node]] = defaultdict(set)
        for module in self.modules.values():
            for own, statements in module.statements.items():
                for statement in statements:
                    for used in self._uses(module, own, statement):
                        self.users[used].add((module.name, own))

    def whole(self, module: str) -> set[Node]:
        return {(module, own) for own in ["", *self.modules[module].texts]}

    def _find(self, path: str) -> set[Node]:
        """The definition that a dotted path leads to, or a whole module."""
        if path in self.modules:
            return self.whole(path)
        parent, _, name = path.rpartition(".")
        if parent in self.modules:
            return {(parent, name)}
        return self._find(parent) if parent else set()

    def _uses(self, module: Module, own: str, code: ast.stmt) -> set[Node]:
        bound = module.bound
        used = {(module.name, "")}
        if isinstance(code, Imports):
            if bound[own] not in self.modules:
                used |= self._find(bound[own])
            return used
        folders = module.package.split(".")
        for chain in _chains(code):
            first, dot, rest = chain.partition(".")
            if chain.startswith(":"):
                runs = module.name.startswith(("tests.", "run"))
                if runs and chain[1:] in self.modules:
                    used |= self.whole(chain[1:])
                continue
            used.add((module.name, first))
            if first in bound:
                used |= self._find(bound[first] + dot + rest)
            for depth in range(len(folders)):
                used.add(
                    (".".join([*folders[: depth + 1], "conftest"]), first)
                )
        return used

    def connect(self, hidden: Mapping[Node, str]) -> None:
        """Make each key use every module whose name matches a pattern."""
        for user, pattern in hidden.items():
            for name in self.modules:
                if re.match(pattern, name):
                    for node in self.whole(name):
                        self.users[node].add(user)

    def affected(self, changed: Iterable[Node]) -> set[Node]:
        found = set(changed)
        waiting = list(found)
        while waiting:
            new = self.users[waiting.pop()] - found
            found |= new
            waiting += new
        return found
