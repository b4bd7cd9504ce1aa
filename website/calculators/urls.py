from django.urls import path

from rules_engine.calculators.registry import CALCULATORS
from website.calculators.api import Calculate, described

urlpatterns = [
    *(
        path(f"{name}/", described(found).as_view(), {"name": name})
        for name, found in CALCULATORS.items()
    ),
    # So that a wrong name is answered with the right ones.
    path("<str:name>/", Calculate.as_view()),
]
