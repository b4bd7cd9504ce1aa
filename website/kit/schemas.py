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
            node = inlined(components[node.pop("$ref")]) | node
        if parts := node.pop("prefixItems", None):
            # Schemathesis, for one, cannot check an answer against a tuple's `prefixItems`.
            node["items"] = {"anyOf": [one for n, one in enumerate(parts) if one not in parts[:n]]}
        return node

    schema: dict[str, Any] = inlined(root)
    return schema
