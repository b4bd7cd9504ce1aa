"""Judges a request by the OpenAPI document, allowing for what the API reads leniently."""

from jsonschema import Draft202012Validator, FormatChecker, validators
from rest_framework.fields import BooleanField

_USUAL = Draft202012Validator.TYPE_CHECKER


def _is_text(checker, value):
    """A number is read as its digits."""
    return isinstance(value, str) or _USUAL.is_type(value, "number")


def _spelt_as(kind):
    """A number may be sent as text, and in a query it must be."""

    def is_kind(checker, value):
        try:
            return _USUAL.is_type(float(value) if isinstance(value, str) else value, kind)
        except ValueError:
            return False

    return is_kind


def _is_boolean(checker, value):
    """Such as 1, "true" and "no"."""
    spelt = value.lower() if isinstance(value, str) else value
    return not isinstance(value, list | dict) and (
        spelt in BooleanField.TRUE_VALUES or spelt in BooleanField.FALSE_VALUES
    )


def _as_sent(keyword):
    """Bounds apply to a value as it was sent, and not to what it could be read as."""
    usual = Draft202012Validator.VALIDATORS[keyword]
    return lambda validator, *rest: usual(Draft202012Validator({}), *rest)


_BOUNDS = ("minLength", "maxLength", "pattern", "minimum", "maximum")
_Lenient = validators.extend(
    Draft202012Validator,
    {keyword: _as_sent(keyword) for keyword in (*_BOUNDS, "exclusiveMinimum")},
    type_checker=_USUAL.redefine_many(
        {
            "string": _is_text,
            "integer": _spelt_as("integer"),
            "number": _spelt_as("number"),
            "boolean": _is_boolean,
        }
    ),
)


class Contract:
    """What the document says of one operation."""

    def __init__(self, document, path, method):
        self._components = document["components"]
        self._stated = document["paths"][path][method.lower()]
        parameters = self._stated.get("parameters", ())
        self.query = {one["name"]: one["schema"] for one in parameters if one["in"] == "query"}
        self.body = _json_in(self._stated.get("requestBody", {}))

    @property
    def fields(self):
        name = self.body.get("$ref", "").rpartition("/")[2]
        return self._components["schemas"].get(name, self.body).get("properties", {})

    def allows(self, query, body):
        """A blank parameter is one that was left out, and a blank field may stand for null."""
        sent = {name: value for name, value in query.items() if value != ""}
        if not self._fits(_Lenient, {"properties": self.query}, sent):
            return False
        if self._fits(_Lenient, self.body, body):
            return True
        return isinstance(body, dict) and self._fits(
            _Lenient, self.body, {name: None if one == "" else one for name, one in body.items()}
        )

    def describes(self, status, reply):
        schema = _json_in(self._stated["responses"][str(status)])
        return self._fits(Draft202012Validator, schema, reply)

    def _fits(self, validator, schema, value):
        whole = schema | {"components": self._components}
        return validator(whole, format_checker=FormatChecker(["date"])).is_valid(value)


def _json_in(part):
    return part.get("content", {}).get("application/json", {}).get("schema", {})
