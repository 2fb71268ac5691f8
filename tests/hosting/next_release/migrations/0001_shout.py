from django.db import migrations
from django.db.models.functions import Upper


def shout(apps, editor):
    parties = apps.get_model("parties", "Party").objects.using(editor.connection.alias)
    parties.update(name=Upper("name"))


class Migration(migrations.Migration):
    dependencies = [("parties", "0001_initial")]
    operations = [migrations.RunPython(shout)]
