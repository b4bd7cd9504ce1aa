"""What differs between sites comes from the environment: see docs/operating/running.md."""

from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from config import environment, home
from rules_engine.core import limits
from rules_engine.duel.rulings.kinds import KINDS

django_stubs_ext.monkeypatch()
env = environ.Env()

HOME = home.prepare(Path(env.str("DUELMASTER_HOME", "") or home.default()))
SECRET_KEY = env.str("DUELMASTER_SECRET_KEY", "") or home.secret_key(HOME)
DEBUG = False
YEAR_OFFSET = environment.number("DUELMASTER_YEAR_OFFSET", 0)
OPEN_SIGN_UP = environment.flag("DUELMASTER_OPEN_SIGN_UP", True)
OPEN_CLUBS = environment.flag("DUELMASTER_OPEN_CLUBS", False)

# Address

SITE_URL = environment.address("DUELMASTER_URL", "https://duels.example.org")
_site = urlsplit(SITE_URL)
# Set by serve when it listens on a network, for QR codes made at the machine itself.
LAN_URL = environment.address("DUELMASTER_LAN_URL", "http://192.168.1.20:8000")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_site.hostname])]
ALLOWED_HOSTS += environment.hosts("DUELMASTER_HOSTS")
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
# With None, only a sender on this machine is taken for a proxy.
PROXIES = (
    environment.count("DUELMASTER_PROXIES", 0) if environment.text("DUELMASTER_PROXIES") else None
)
# Where Docker publishes the port. Inside a container, no sender looks local.
DOCKER_BIND = env.str("DUELMASTER_BIND", "")
# config.proxies takes this header off any request that no proxy sent.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
# With no proxy to say that a request came by HTTPS, a redirect would never end.
SECURE_SSL_REDIRECT = bool(PROXIES) and _site.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload lists take a year or more, so joining one stays the operator's choice.
    SECURE_HSTS_SECONDS = environment.count("DUELMASTER_HSTS_DAYS", 180) * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Database

_database: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": home.database(HOME)}
)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        " PRAGMA recursive_triggers=ON;",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["OPTIONS"] = {"connect_timeout": 10} | _database.get("OPTIONS", {})
    _database["CONN_HEALTH_CHECKS"] = True
else:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")
DATABASES = {"default": _database | {"CONN_MAX_AGE": 0}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each web process

READING_THREADS = WRITING_THREADS = 6
# How long a request may wait for one of them.
QUEUE_SECONDS = 30
# How many requests may wait for each lane, and for how long. A browser then asks again by itself.
LANE_PLACES = 64
LANE_SECONDS = 120
LANE_BROWSER_SECONDS = 3
# A body may pause for this long, and must keep up this rate on average.
BODY_PAUSE_SECONDS = 30
BODY_BYTES_A_SECOND = 1024
# How often the log is looked at while anyone listens, and how often a listener's role is.
FOLLOW_SECONDS = 0.04
ROLE_CHECK_SECONDS = 5
# A quiet feed says something this often. listen.js gives up on one that misses two.
HEARTBEAT_SECONDS = 15
# Each listener holds a connection. The rest are kept for scorers and pages.
MOST_LISTENERS = 2_000
MOST_CONNECTIONS = 2 * MOST_LISTENERS
# Only web processes have a pool. A command or a worker needs just one connection.
WEB_POOL = {
    "min_size": 2,
    # A connection for every thread, those in the background too, so that none waits.
    "max_size": READING_THREADS + WRITING_THREADS + 9,
    # While the database is away, answer 503 soon, and do not leave ever longer between tries.
    "timeout": 3,
    "reconnect_timeout": 2,
}

# Celery. A dead or frozen broker must never fail or stall a write.

REDIS_URL = environment.text("REDIS_URL")
# With no scheme, Celery would look for RabbitMQ there.
if REDIS_URL and "://" not in REDIS_URL:
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_timeout": 0.5,
    "socket_connect_timeout": 0.5,
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
SWEEP_SECONDS = 5
WORKER_GRACE = environment.count("DUELMASTER_WORKER_GRACE", 30)
CELERY_BEAT_SCHEDULE_FILENAME = str(HOME / "beat-schedule")
CELERY_BEAT_SYNC_EVERY = 1
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in ("eventlog.refresh", "tournaments.sweep_imports")
}

# Django

INSTALLED_APPS = [
    "config",
    "website",
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "duellists",
    "eventlog",
    "rules_engine",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "drf_standardized_errors",
]
MIDDLEWARE = [
    "config.proxies.read_past_proxies",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "website.kit.middleware.guard_request",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "website.kit.middleware.screen_requests",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "website.charters.middleware.hide_unapproved_clubs",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "website.kit.middleware.GuardMoments",
    "website.kit.middleware.AnswerRefusals",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "website.routes.root"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["website.templatetags.common"],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
# A message in a cookie would be drawn into a cached page.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
STATIC_URL = "/static/"
# Served from the packages themselves, so there is nothing to collect.
WHITENOISE_USE_FINDERS = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
# Room for the largest upload, and the form around it.
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES + 1024 * 1024
# The scale editor has 15 fields a line.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000
CSRF_FAILURE_VIEW = "website.kit.error_pages.form_expired"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": 3600},
    # For the `cache` tag. A fragment's key is all that it shows, so none is ever out of date.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # Apart from the pages, which would push throttle counts out.
    "throttles": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "throttles",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        # Django would say to edit ALLOWED_HOSTS. The page says to set DUELMASTER_URL.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
        "bs4": {"level": "ERROR"},
    },
}

# Accounts

AUTH_USER_MODEL = "duellists.Account"
BACKED_UP_APPS = ["duellists", "tournaments"]
# A link that has been used since the backup would work again on the restored site. The times of
# the mail sweep would make every backup differ from the last.
LEFT_OUT_OF_BACKUPS = ["duellists.IssuedLink", "tournaments.NextLook"]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = "website.accounts.lockout.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Both together: a whole game shop shares one address, and a stranger should not lock anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "website.accounts.lockout.attempted_username"
AXES_CLIENT_IP_CALLABLE = "website.accounts.lockout.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    if not SITE_URL:
        raise ImproperlyConfigured("EMAIL_URL needs DUELMASTER_URL, for the links in each message.")
    vars().update(env.email_url("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("DUELMASTER_EMAIL_FROM", "") or f"duelmaster@{_site.hostname}"
    EMAIL_TIMEOUT = 10
    CELERY_BEAT_SCHEDULE["tournaments.send_mail"] = {
        "task": "tournaments.send_mail",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": SWEEP_SECONDS},
    }
    # For the thread that sends it when no worker does.
    WEB_POOL["max_size"] += 1

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "website.accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["website.kit.api_limits.Parser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "website.kit.api_limits.Paging",
    "DEFAULT_THROTTLE_CLASSES": ["website.kit.api_limits.Throttle"],
    "DEFAULT_SCHEMA_CLASS": "website.kit.api_errors.Schema",
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
    # config.proxies has already read past them.
    "NUM_PROXIES": 0,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
API_RATES = {
    "anonymous": environment.rate("DUELMASTER_ANONYMOUS_RATE", "300/minute"),
    "account": environment.rate("DUELMASTER_ACCOUNT_RATE", "1200/minute"),
}
DRF_STANDARDIZED_ERRORS = {"EXCEPTION_HANDLER_CLASS": "website.kit.api_errors.ErrorHandler"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Duelmaster API",
    "DESCRIPTION": "Car Wars clubs, championships, duels and the Duellist Handbook. "
    "Reading is public. To write, send `Authorization: Bearer TOKEN`.",
    "VERSION": version("duelmaster"),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "DuelKind": ["arena", "highway", "foot", "spontaneous"],
        "EntryStatus": ["entered", "withdrawn", "no-show"],
        "LineStatus": ["dnf", "dns", "dq", "bye"],
        "RulingKind": list(KINDS),
    },
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/duelmaster/mark.svg",
    # Deep links put a link inside each button, which screen readers cannot present.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "validatorUrl": None},
}
