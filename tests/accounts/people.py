"""What people do on the account pages."""

import re

from django.test import Client
from django.utils.html import strip_tags

from accounts.devices import COOKIE
from accounts.models import Person, hashed

PASSWORD, NEW_PASSWORD = "amber lantern road", "quiet copper harbor"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def fresh(address="192.0.2.1"):
    return Client(headers={"host": "localhost"}, REMOTE_ADDR=address)


def who(browser):
    cookie = browser.cookies.get(COOKIE)
    return Person.objects.filter(devices=hashed(cookie.value)).first() if cookie else None


def opens(browser, thing):
    return browser.get(thing.get_absolute_url()).status_code == 200


def code_in(response):
    return strip_tags(re.search(r'<p class="code">(.*?)</p>', response.text)[1])


def link_in(response):
    return re.search(r"/link/[\w-]+/", response.text)[0]


def sign_up(browser, name, **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    return code_in(browser.post("/sign-up/", fields))


def sign_in(browser, name="ada", password=PASSWORD, **more):
    return browser.post("/sign-in/", {"username": name, "password": password}, **more)


def signed_in(name="ada", password=PASSWORD):
    browser = fresh()
    assert sign_in(browser, name, password).status_code == 303
    return browser
