from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
)

from duellists.models.accounts import Account
from rules_engine.core.text import name_key
from website.kit.forms import PlainForm, name_field, tick_field

_EMAIL_HELP = "Optional. For a password reset, and any e-mail that you ask for. It is never shown."
_PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignUpForm(BaseUserCreationForm[Account]):
    class Meta:
        model = Account
        fields = ("username", "email")
        help_texts = {"username": "Letters, digits and @ . + - _", "email": _EMAIL_HELP}  # noqa: RUF012

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if Account.objects.filter(username_key=name_key(username)).exists():
            raise forms.ValidationError("That username is taken.")
        return username


class SignInForm(AuthenticationForm):
    error_messages = {  # noqa: RUF012
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


class EmailForm(PlainForm):
    email = forms.EmailField(label="E-mail", required=False, max_length=254, help_text=_EMAIL_HELP)


class EmailChoiceForm(EmailForm):
    wanted = tick_field("E-mail me when something new needs me")


class TokenForm(PlainForm):
    name = name_field("What is the token for?")


class DeletionForm(PlainForm):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
