"""A field as a scored region."""

from forgeguard.page.fields import Field
from forgeguard.signals import Region


def field_region(field: Field, score: float, remark: str) -> Region:
    noun = "identifier" if field.kind == "id" else field.kind
    seen = f'The {noun} "{field.text}" {remark}.'
    return Region(field.box, float(score), seen, details={"type": field.kind, "new": field.text})
