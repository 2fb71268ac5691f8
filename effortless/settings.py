import hashlib
from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.utils.functional import SimpleLazyObject

from effortless.config import from_environment, stored_secret_key

VERSION = version("effortless-sheets")
CONFIG = from_environment()
DATA_DIR = CONFIG.data_dir
_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout has them at the top.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = CONFIG.secret_key or SimpleLazyObject(stored_secret_key)
DEBUG = CONFIG.debug
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *CONFIG.host_names]

INSTALLED_APPS = [
    "effortless",
    "accounts",
    "srd_data",
    "parties",
    "sheets",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "effortless.logs.RequestLogMiddleware",
    "effortless.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.common.CommonMiddleware",
    "effortless.gates.GateMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.devices.DeviceMiddleware",
    "effortless.admin.middleware.Sessions",
    "effortless.admin.middleware.Authentication",
    "effortless.admin.middleware.Messages",
    "effortless.errors.RefusalMiddleware",
]
ROOT_URLCONF = "effortless.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "effortless.jinja.environment"},
    },
    {  # for the admin alone
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": CONFIG.sqlite_file,
        "CONN_MAX_AGE": None,
        # Without all three of WAL, a timeout and IMMEDIATE, simultaneous players get errors.
        # Each thread has a cache of its own, so it is kept small; the system's serves them all.
        "OPTIONS": {
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-500"
            ),
            "timeout": 20,
            "transaction_mode": "IMMEDIATE",
        },
    }
}
if CONFIG.database_url:
    DATABASES["default"] = CONFIG.postgres()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["accounts.passwords.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 3600
EMAIL_HOST, EMAIL_PORT, EMAIL_TIMEOUT = CONFIG.mail_host, CONFIG.mail_port, 8
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = CONFIG.mail_user, CONFIG.mail_password
EMAIL_USE_TLS, EMAIL_USE_SSL = CONFIG.mail_security == "starttls", CONFIG.mail_security == "tls"
DEFAULT_FROM_EMAIL = CONFIG.mail_from
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the largest homebrew entry is one form
DATA_UPLOAD_MAX_NUMBER_FILES = 200  # a file for each character of the largest import
USE_I18N = False
TIME_ZONE = "UTC"

# The address changes with the files, so browsers may keep them for good.
_static = b"".join(path.read_bytes() for path in sorted((ASSETS / "static").glob("*.*")))
_static += f"{version('django-htmx')} {version('django')}".encode()
STATIC_VERSION = hashlib.sha256(_static).hexdigest()[:10]
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = "."

# Sent inside each page, which saves a slow phone a round trip before it can paint.
INLINE_STYLE = (ASSETS / "static" / "app.css").read_text("utf-8")
_style_hash = b64encode(hashlib.sha256(INLINE_STYLE.encode()).digest()).decode()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, f"'sha256-{_style_hash}'"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
CSRF_FAILURE_VIEW = "effortless.errors.stale_form"
CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = CONFIG.https
if CONFIG.https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # These two would have the site speak for its host's other subdomains, and for good.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_PATH, SESSION_COOKIE_AGE = "/admin/", 12 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "effortless.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "effortless.requests": {"level": "INFO" if CONFIG.log_requests else "WARNING"},
    },
}
