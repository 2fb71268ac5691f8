import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dj_database_url
from csp.constants import NONE, SELF

from effortless.config import Config

CONFIG = Config()
DATA_DIR = CONFIG.data_dir
_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout has them at the top.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = CONFIG.lasting_secret_key()
DEBUG = CONFIG.debug
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *CONFIG.hosts.replace(",", " ").split()]

INSTALLED_APPS = [
    "effortless",
    "accounts",
    "srd_data",
    "parties",
    "sheets",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.common.CommonMiddleware",
    "effortless.gates.GateMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.devices.DeviceMiddleware",
    "effortless.errors.RefusalMiddleware",
]
ROOT_URLCONF = "effortless.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "effortless.jinja.environment"},
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "effortless.sqlite3",
        "CONN_MAX_AGE": None,
        # Without all three of WAL, a timeout and IMMEDIATE, simultaneous players get errors.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": 20,
            "transaction_mode": "IMMEDIATE",
        },
    }
}
if CONFIG.database_url:
    DATABASES["default"] = dj_database_url.parse(
        CONFIG.database_url, conn_max_age=600, conn_health_checks=True
    )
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
USE_I18N = False
TIME_ZONE = "UTC"

# The address changes with the files, so browsers may keep them for good.
_static = b"".join(path.read_bytes() for path in sorted((ASSETS / "static").glob("*.*")))
STATIC_VERSION = hashlib.sha256(_static + version("django-htmx").encode()).hexdigest()[:10]
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = "."

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["stderr"], "level": "ERROR"}},
}
