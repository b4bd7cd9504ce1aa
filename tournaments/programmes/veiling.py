"""Hidden names in a programme: blanked as it is read, and put back when it is sent in again."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from duellists.roster.veil import Veil
from rules_engine.programmes.programme import Programme, Setting
from tournaments.scales.staging import veiled_scale


def veiled_setting(setting: Setting, veil: Veil) -> Setting:
    return replace(
        setting,
        arena=veil(setting.arena),
        house_rules=veil(setting.house_rules),
        scale=setting.scale and veiled_scale(setting.scale, veil),
        ruleset=setting.ruleset and veil.ruleset(setting.ruleset),
    )


def veiled_programme(programme: Programme, veil: Veil) -> Programme:
    return _with_settings(programme, lambda setting, *place: veiled_setting(setting, veil))


def unveiled(sent: Programme, stored: Programme, veil: Veil) -> Programme:
    """Whatever comes back just as it was shown stays as it is stored."""
    if not veil:
        return sent
    places = {("", ""): stored.setting}
    for stage in stored.stages:
        places[stage.key, ""] = stage.setting
        places |= {(stage.key, one.heat): one.setting for one in stage.heats}
    shown = {place: veiled_setting(one, veil) for place, one in places.items()}

    def restored(setting: Setting, *place: str) -> Setting:
        # Two texts can look alike once blanked, so its own place is tried first.
        for at in sorted(places, key=lambda at: at != place):
            setting = _restored(setting, shown[at], places[at])
        return setting

    return _with_settings(sent, restored)


def _with_settings(programme: Programme, changed: Callable[..., Setting]) -> Programme:
    """`changed` is given each setting, its round's key and its heat."""
    stages = (
        replace(
            stage,
            setting=changed(stage.setting, stage.key, ""),
            heats=tuple(
                replace(one, setting=changed(one.setting, stage.key, one.heat))
                for one in stage.heats
            ),
        )
        for stage in programme.stages
    )
    return replace(programme, setting=changed(programme.setting, "", ""), stages=tuple(stages))


def _restored(sent: Setting, shown: Setting, stored: Setting) -> Setting:
    if sent.scale and shown.staging and sent.staging == shown.staging:
        sent = replace(sent, scale=replace(sent.scale, staging=stored.staging))
    # A browser sends its own line endings.
    typed = replace(sent, house_rules=sent.house_rules.replace("\r\n", "\n"))
    same = (name for name, value in asdict(typed).items() if value == getattr(shown, name))
    return replace(sent, **{name: getattr(stored, name) for name in same})
