"""A struct's schema in OpenAPI 3.0, which has `nullable` where JSON Schema has a null type."""

from typing import Any

import msgspec

_NULL = {"type": "null"}


def schema_of(shape: Any) -> dict[str, Any]:
    (root,), components = msgspec.json.schema_components([shape], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        node = {key: inlined(value) for key, value in node.items()}
        if "$ref" in node:
            node = inlined(components[node.pop("$ref")]) | node
        if _NULL in node.get("anyOf", ()):
            node["anyOf"] = [kind | {"nullable": True} for kind in node["anyOf"] if kind != _NULL]
        if parts := node.pop("prefixItems", None):
            # 3.0 has no tuples either.
            node["items"] = {"anyOf": [one for n, one in enumerate(parts) if one not in parts[:n]]}
        node.pop("propertyNames", None)
        if node.get("required") == []:
            del node["required"]
        return node

    schema: dict[str, Any] = inlined(root)
    return schema
