"""The schema of a struct that msgspec reads or writes itself, with no serializer."""

from typing import Any

import msgspec


def schema_of(shape: Any) -> dict[str, Any]:
    """Inlined, since the OpenAPI document's components are the serializers'."""
    (root,), components = msgspec.json.schema_components([shape], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        node = {key: inlined(value) for key, value in node.items()}
        if "$ref" in node:
            return inlined(components[node.pop("$ref")]) | node
        return node

    schema: dict[str, Any] = inlined(root)
    return schema
