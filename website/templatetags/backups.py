from typing import Any

from django import template

from eventlog.backups import making

register = template.Library()


@register.inclusion_tag("backups/_failure.html", takes_context=True)
def backup_failure(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"failure": making.failure() if request.user.is_superuser else None, "request": request}
