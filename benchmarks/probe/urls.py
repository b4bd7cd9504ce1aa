from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import path, resolve

from website.routes import root


def queries(request: HttpRequest) -> HttpResponse:
    """How many statements the view at `?of=` runs."""
    asked = RequestFactory().get(request.GET["of"], HTTP_HOST=request.get_host())
    asked.user = request.user
    asked.resolver_match = match = resolve(asked.path)
    with CaptureQueriesContext(connection) as run:
        match.func(asked, *match.args, **match.kwargs)
    return HttpResponse(str(len(run)))


urlpatterns = [*root.urlpatterns, path("queries/", queries)]
