"""Numbers, lists, times and dates, as the readers of one language write them."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Literal

from babel import Locale, dates, lists, numbers
from markupsafe import Markup, escape

from app.platform.web.translator import Translator


class Figures:
    def __init__(self, locale: Locale, translator: Translator, *, is_html: bool) -> None:
        self._locale = locale
        self._is_html = is_html
        self._translator = translator

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        each = self.number, self.percent, self.ordinal, self.listed, self.clock, self.dated, self.dated_until
        return {function.__name__: function for function in each}

    def number(self, number: float, decimals: int = 0) -> str:
        return numbers.format_decimal(
            round(number, decimals), f"#,##0.{'0' * decimals}".rstrip("."), self._locale
        )

    def percent(self, chance: float) -> str:
        """Small chances keep a decimal, since in some games all are small."""
        rounded = round(chance, 3 if 0 < chance < 0.0995 else 2)
        return numbers.format_percent(rounded, locale=self._locale, decimal_quantization=False)

    def ordinal(self, place: int) -> str:
        pgettext, figure = self._translator.pgettext, self.number(place)
        match self._locale.ordinal_form(place):
            case "one":
                # Translators: A place in a ranking. The context is Unicode's class of ordinal numbers.
                # Most languages use only the class "other". Give the same for those that yours lacks.
                return pgettext("ordinal: one", "%(place)sst", place=figure)
            case "two":
                return pgettext("ordinal: two", "%(place)snd", place=figure)
            case "few":
                return pgettext("ordinal: few", "%(place)srd", place=figure)
        return pgettext("ordinal: other", "%(place)sth", place=figure)

    def listed(self, items: Iterable[object], style: Literal["standard", "or", "commas"] = "standard") -> str:
        """ "a, b and c", "a, b or c", or "a, b, c"."""
        words = [str(escape(item) if self._is_html else item) for item in items]
        if style == "commas":
            joined = self._locale.list_patterns["standard"]["middle"].format("", "").join(words)
        else:
            joined = lists.format_list(words, style, self._locale)
        return Markup(joined) if self._is_html else joined

    def clock(self, milliseconds: int) -> str:
        minutes, seconds = divmod(milliseconds // 1000, 60)
        hours, minutes = divmod(minutes, 60)
        if hours >= 24:
            # Translators: How long a game took, in days and hours. Keep it very short.
            return self._translator.gettext("%(days)sd %(hours)sh", days=hours // 24, hours=hours % 24)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    def dated(self, moment: date | datetime, fields: str = "yMMMd") -> str:
        """`fields` is a Unicode date skeleton, such as "yMMMM" or "Hm". The language orders them."""
        return dates.format_skeleton(fields, moment, locale=self._locale)

    def dated_until(self, first: date, last: date) -> str:
        return dates.format_interval(first, last, "yMMMd", locale=self._locale)
