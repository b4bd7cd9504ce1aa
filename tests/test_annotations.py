"""From Python 3.14 a class's annotations are read late, and by then its own names hide others."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("config", "website", "tournaments", "duellists", "eventlog", "rules_engine")


def bound_by(statement):
    match statement:
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.FunctionDef(name=name):
            return {name}
        case ast.Assign(targets=targets):
            return {target.id for target in targets if isinstance(target, ast.Name)}
    return set()


def annotations_of(statement):
    match statement:
        case ast.AnnAssign():
            return [statement.annotation]
        case ast.FunctionDef(args=args):
            given = [node.annotation for node in ast.walk(args) if isinstance(node, ast.arg)]
            return filter(None, [*given, statement.returns])
    return []


def hidden_names(source):
    for owner in ast.walk(ast.parse(source)):
        if isinstance(owner, ast.ClassDef):
            own = {name for statement in owner.body for name in bound_by(statement)}
            used = {
                node.id
                for statement in owner.body
                for annotation in annotations_of(statement)
                for node in ast.walk(annotation)
                if isinstance(node, ast.Name)
            }
            yield from (f"{owner.name}.{name}" for name in sorted(own & used))


def test_the_search_finds_a_field_that_hides_a_module():
    source = "class Car:\n  name: Annotated[str, limits.NAME]\n  limits: Limits = NONE"
    assert list(hidden_names(source)) == ["Car.limits"]


def test_no_annotation_uses_a_name_that_its_class_also_defines():
    found = [
        f"{file.relative_to(ROOT)}: {name}"
        for package in PACKAGES
        for file in (ROOT / package).rglob("*.py")
        for name in hidden_names(file.read_text("utf-8"))
    ]
    assert found == []
