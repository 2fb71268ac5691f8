"""What a host may do: look things up, bin or hand over a thing, and shut out or delete a person."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import F, Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from accounts.models import Person
from effortless.people.deleting import delete_everything
from parties.models import Party
from sheets.models import Character
from srd_data.models import HomebrewPack

site = admin.AdminSite()
site.site_header = site.site_title = "Effortless admin"
site.index_title = "Everything on this site"


@admin.register(Person, site=site)
class People(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "date_joined", "is_active", "is_superuser")
    list_filter = ("is_active", "is_superuser")
    search_fields = ("username", "email")
    ordering = ("-id",)
    readonly_fields = ("date_joined",)
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "date_joined")}),
        ("Access", {"fields": ("is_active", "is_staff", "is_superuser")}),
    )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        things = "with their characters, their homebrew and the parties that only they run"
        return [f"{person}, {things}" for person in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Person) -> None:
        delete_everything(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Person]) -> None:
        for person in queryset:
            delete_everything(person)


class Things(admin.ModelAdmin):  # type: ignore[type-arg]
    """Made on the site's own pages, and binned rather than deleted."""

    list_filter = ("binned",)
    ordering = ("-created",)
    show_full_result_count = False
    view_on_site = False  # a host has no more right to the page than anyone else

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Model, form: "ModelForm[Any]", change: bool
    ) -> None:
        # Only the edited columns, since players may be writing the others just now.
        columns = (field.name for field in obj._meta.concrete_fields)
        edited = {name: getattr(obj, name) for name in columns if name in form.changed_data}
        if hasattr(obj, "version"):
            edited["version"] = F("version") + 1
        row: QuerySet[Model] = type(obj)._default_manager.filter(pk=obj.pk)
        row.update(**edited)


@admin.register(Character, site=site)
class Characters(Things):
    list_display = ("name", "owner", "party", "changed", "binned")
    list_select_related = ("owner", "party")
    search_fields = ("name", "=id", "=share_token", "=owner__username")
    readonly_fields = ("name", "sentence", "tier", "party", "created", "changed")
    raw_id_fields = ("owner",)
    fields = (*readonly_fields, "owner", "binned")


@admin.register(Party, site=site)
class Parties(Things):
    list_display = ("name", "created", "binned")
    search_fields = ("name", "=id")
    readonly_fields = ("name", "created")
    raw_id_fields = ("gms",)
    fields = (*readonly_fields, "gms", "binned")


@admin.register(HomebrewPack, site=site)
class Packs(Things):
    list_display = ("name", "owner", "created", "binned")
    search_fields = ("name", "=id", "=owner__username")
    readonly_fields = ("name", "created")
    raw_id_fields = ("owner",)
    fields = (*readonly_fields, "owner", "binned")
