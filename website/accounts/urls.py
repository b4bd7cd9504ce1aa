from django.contrib.auth import views as auth
from django.urls import path

from duellists.accounts import links
from website.accounts import views
from website.accounts.forms import ChangePasswordForm, NewPasswordForm, SignInForm
from website.accounts.throttles import Guesses, Resets, SignIns, throttled
from website.kit.forms import notice

urlpatterns = [
    path("setup/<str:token>/", views.setup, name="setup"),
    path("account/", views.account, name="account"),
    path("account/sign-up/", views.sign_up, name="sign_up"),
    path(
        "account/sign-in/",
        throttled(
            SignIns,
            auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        ),
        name="login",
    ),
    path("account/sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("account/delete/", throttled(Guesses, views.delete_account), name="delete_account"),
    path("account/tokens/new/", views.new_token, name="new_token"),
    path("account/tokens/<slug:id>/revoke/", views.revoke_token, name="revoke_token"),
    path(
        "account/password/",
        throttled(
            Guesses,
            auth.PasswordChangeView.as_view(
                template_name="form.html",
                form_class=ChangePasswordForm,
                title="Change your password",
            ),
        ),
        name="password_change",
    ),
    path(
        "account/password/changed/",
        notice,
        {
            "title": "Password changed",
            "text": "Your other devices have been signed out, and your API tokens revoked.",
        },
        name="password_change_done",
    ),
    path("account/reset/", throttled(Resets, views.password_reset), name="password_reset"),
    path(
        "account/reset/sent/",
        notice,
        {"title": "Check your e-mail", "text": "If an account has that address, a link is coming."},
        name="password_reset_done",
    ),
    path(
        "account/reset/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(
            template_name="accounts/reset.html",
            form_class=NewPasswordForm,
            token_generator=links.RESET_TOKENS,
            post_reset_login=True,
            post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
            success_url="/account/password/changed/",
        ),
        name="password_reset_confirm",
    ),
]
