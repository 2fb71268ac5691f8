from django.db import models


class SecretKey(models.Model):
    """Made at the first start. It is in the database so that every server has the same one."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "The secret key"
